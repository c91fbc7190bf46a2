## Load the scene named in questions.json, and write what Godot finds in it to answers.json.
extends SceneTree

var _body: CharacterBody2D


func _initialize() -> void:
	var questions = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	var level: Node2D = load(questions.scene).instantiate()
	root.add_child(level)
	var map := root.world_2d.navigation_map
	NavigationServer2D.map_set_use_async_iterations(map, false)
	for frame in 30:
		OS.delay_msec(10)  # navigation is built on a thread
		await physics_frame
	var answers := {"walls": [], "doors": [], "paths": [], "metadata": {}, "tiles": {}}
	for step in questions.steps:
		answers.walls.append(_ray_hits(step, 1))
		answers.doors.append(_body_is_stopped(step))
	for ends in questions.paths:
		var path := NavigationServer2D.map_get_path(map, _middle(ends[0]), _middle(ends[1]), true)
		answers.paths.append(Array(path).map(func(point): return [point.x, point.y]))
	for node in [level] + level.find_children("*"):
		var own := {}
		for name in node.get_meta_list():
			own[name] = node.get_meta(name)
		answers.metadata[str(level.get_path_to(node))] = own
		if node is TileMapLayer:
			var drawn = node.get_used_cells().filter(node.get_cell_tile_data)
			answers.tiles[node.name] = drawn.size()
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers))
	quit()


func _middle(cell: Array) -> Vector2:
	return Vector2(cell[0], cell[1]) * 24 + Vector2(12, 12)


func _ray_hits(step: Array, mask: int) -> bool:
	var ray := PhysicsRayQueryParameters2D.create(_middle(step[0]), _middle(step[1]), mask)
	return not root.world_2d.direct_space_state.intersect_ray(ray).is_empty()


func _body_is_stopped(step: Array) -> bool:
	if not _body:
		_body = CharacterBody2D.new()
		_body.collision_layer = 0
		_body.collision_mask = 3
		_body.add_child(CollisionShape2D.new())
		_body.get_child(0).shape = CircleShape2D.new()
		_body.get_child(0).shape.radius = 5
		root.add_child(_body)
	return _body.test_move(Transform2D(0, _middle(step[0])), _middle(step[1]) - _middle(step[0]))
