extends RefCounted
## The link that a node's tick turns on. The scene tree polls it, so it outlasts any scene and any pause.

const SwLink = preload("link.gd")
const SwTcpTransport = preload("tcp_transport.gd")
const SwTreeLink = preload("tree_link.gd")

const META: StringName = &"_statewick_link"

var _tree: SceneTree
var _link: SwLink = null
# Whether the game itself had paused the tree, when the editor stopped it.
var _was_paused: bool = false


func _init(tree: SceneTree) -> void:
	_tree = tree
	var port := _setting("port", SwTcpTransport.USUAL_PORT)
	if not port.is_valid_int() or port.length() > 5 or int(port) < 1 or int(port) > 65535:
		push_error("Statewick's link: '%s' cannot be a port; give a number from 1 to 65535" % port)
		return
	var name := str(ProjectSettings.get_setting("application/config/name", ""))
	var options := {"token": _setting("token", ""), "on_pause": _pause}
	if name != "":
		options["name"] = name
	_link = SwLink.new(SwTcpTransport.new(_setting("host", SwTcpTransport.USUAL_HOST), int(port)), options)
	tree.process_frame.connect(_link.poll)
	# A fault in the last frame is still told.
	tree.root.tree_exiting.connect(_link.close)


## It does nothing in a release build, in a browser, which has no TCP, or if it has been called before.
static func turn_on(tree: SceneTree) -> void:
	if OS.is_debug_build() and not OS.has_feature("web") and not tree.has_meta(META):
		tree.set_meta(META, SwTreeLink.new(tree))


func _setting(key: String, usual: Variant) -> String:
	var given := OS.get_environment("STATEWICK_" + key.to_upper())
	if given != "":
		return given
	var path := "statewick/link/" + key
	if ProjectSettings.has_setting(path):
		return str(ProjectSettings.get_setting_with_override(path))
	return str(usual)


func _pause(is_paused: bool) -> void:
	if is_paused:
		_was_paused = _tree.paused
	_tree.paused = is_paused or _was_paused
