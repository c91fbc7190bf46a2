## Walk a Thinwall level: take keys, pull levers, open doors and find the stairs.
extends Node2D

const SPEED := 110.0

var unlocked := [""]  # the names of the locks that open; "" is a door with none
var won := false

@onready var level: Node2D = $Level
@onready var player: CharacterBody2D = $Player


func _ready() -> void:
	player.position = level.get_node("Start").position
	level.get_node("Exit").body_entered.connect(_reach_the_stairs)
	for thing in level.get_node("Things").get_children():
		if thing.get_meta("kind") in ["key", "lever"]:
			thing.body_entered.connect(_take.bind(thing), CONNECT_ONE_SHOT)
	for room in level.get_node("Rooms").get_children():
		room.body_entered.connect(_enter.bind(room))


func _physics_process(_delta: float) -> void:
	player.velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	player.move_and_slide()
	var bump := player.get_last_slide_collision()
	if bump and bump.get_collider() and bump.get_collider().name == "Leaf":
		_open(bump.get_collider().get_parent())
	if Input.is_action_just_pressed("ui_accept"):
		_take_a_gate()


func _open(doorway: Node2D) -> void:
	if doorway.get_meta("lock") in unlocked:
		doorway.get_node("Leaf").queue_free()
		doorway.get_node("Open").show()
	else:
		_say("The %s lock is shut." % doorway.get_meta("lock"))


func _take(_body: Node2D, thing: Area2D) -> void:
	unlocked.append(thing.get_meta("opens"))
	thing.get_node("Sprite").hide()
	if thing.has_node("Used"):
		thing.get_node("Used").show()
	_say("The %s %s opens a way." % [thing.get_meta("opens"), thing.get_meta("kind")])


func _take_a_gate() -> void:
	for gate in level.get_node("Gates").get_children():
		if gate.get_meta("lock") not in unlocked:
			continue
		if gate.get_node("A").overlaps_body(player):
			player.position = gate.get_node("B").position
		elif gate.get_node("B").overlaps_body(player) and not gate.get_meta("one_way"):
			player.position = gate.get_node("A").position


func _enter(body: Node2D, room: Area2D) -> void:
	if body == player and room.get_meta("name"):
		_say(room.get_meta("name"))


func _reach_the_stairs(_body: Node2D) -> void:
	won = true
	_say("You have found the stairs.")


func _say(text: String) -> void:
	$Overlay/Message.text = text
