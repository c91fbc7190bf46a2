## Steer the example's player along the cells in questions.json, and say how far it got.
extends SceneTree

const PATIENCE := 90  # frames for one step


func _initialize() -> void:
	var cells = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	var game: Node2D = load("res://game.tscn").instantiate()
	root.add_child(game)
	await physics_frame
	var leaves := game.find_children("Leaf", "", true, false).size()
	var steps := 0
	for cell in cells:
		if not await _go(game.player, Vector2(cell[0], cell[1]) * 24 + Vector2(12, 12)):
			break
		steps += 1
	var answers := {
		"steps": steps,
		"won": game.won,
		"unlocked": game.unlocked,
		"opened": leaves - game.find_children("Leaf", "", true, false).size(),
	}
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers))
	quit()


func _go(player: Node2D, goal: Vector2) -> bool:
	for frame in PATIENCE:
		var way := goal - player.position
		var far := way.length() > 32
		_hold("ui_accept", far and frame == 0)
		_hold("ui_left", not far and way.x < -2)
		_hold("ui_right", not far and way.x > 2)
		_hold("ui_up", not far and way.y < -2)
		_hold("ui_down", not far and way.y > 2)
		await physics_frame
		if way.length() < 3:
			return true
	return false


func _hold(action: String, held: bool) -> void:
	if held:
		Input.action_press(action)
	else:
		Input.action_release(action)
