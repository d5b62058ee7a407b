extends RefCounted
## The shapes of an export and of a save. A program wrote both, so any departure means damage.

const SwChecksum = preload("checksum.gd")
const SwJsonReader = preload("json_reader.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

const VERSION: int = 2
const VERSION_KEYS: Dictionary = {"export": "statewickEngine", "save": "statewickSave"}
const REMEDIES: Dictionary = {"export": "export the chart again", "save": "restore another one"}
const WRONG: String = " has a value that it cannot have"

## A key that ends in ? may be absent, and a shape that ends in [] is a list.
const OBJECTS: Dictionary = {
	"export": """statewickEngine:version id:string name:string pacing:pacing tickEvery:count openEvents:bool
		variables:field[] constants:constant[] params:field[] events:event[] host:function[] guards:named[]
		actions:named[] states:state[] transitions:transition[] rules:rule[] checksum?:count
		enums?:enum[] alarms?:alarm[] variants?:variant[]""",
	"enum": "name:string values:item[]",
	"item": "name:string id?:string",
	"field": """name:string type:type id?:string value?:any min?:any max?:any enum?:count input?:input
		translate?:bool formerIds?:string[]""",
	"constant": "name:string type:type value:any enum?:count",
	"event": "name:string params:field[] private?:bool id?:string",
	"function": "name:string params:field[] returns?:field task?:bool canFail?:bool changes?:count[]",
	"named": "name:string code:code",
	"code": "text:string tree:any",
	"state": """id:string name:string parent:int kind?:kind outcome?:outcome initial?:count[] entry?:code
		exit?:code tick?:code leaveIf?:code data?:any task?:code timed?:bool rests?:bool
		formerIds?:string[]""",
	"transition": """id:string from:count except?:count[] to?:count[] on?:any[] after?:code if?:code
		weight?:code do?:code wildcard?:bool first?:bool internal?:bool reenter?:bool force?:bool push?:bool
		pop?:bool forget?:bool cost?:float every?:code cooldown?:code once?:bool resume?:bool
		formerIds?:string[]""",
	"rule": "kind:promise condition?:code event?:string note?:string scope?:count",
	"alarm": "source:count state:count at:int",
	"variant": "name:string constants:override[] variables:override[] alarms:alarm[]",
	"override": "index:count value:any",
	"save": """statewickSave:version chart:string name?:string status:status time:time random:random
		active:id[] history:memory[] stacks:memory[] variables:saved[] queue:waiting[] timers:waiting[]
		spentTimers:waiting[] paths?:any carry?:fraction cooldowns?:countdown[] clocks?:clock[]
		finishedTasks?:id[]""",
	"memory": "owner?:string states:id[] paused?:clock[]",
	"clock": "state:string elapsed:time timers?:countdown[]",
	"countdown": "transition:string left?:count",
	"saved": "id?:string name:string type:type value?:any valueId?:string",
	"result": "task:id failed?:bool sender?:agent",
	"timer": "transition:id source?:string sender?:agent left?:count",
	"message": "event:id eventId?:string params?:saved[] sender?:agent label?:string to?:agent left?:count",
}
const RANGES: Dictionary = {
	"version": [1, VERSION],
	"count": [0, SwValues.INT_MAX],
	"time": [0, SwValues.END_OF_TIME],
	"random": [1, SwValues.INT_MAX - 1],
}
const WORDS: Dictionary = {
	"type": ["bool", "int", "float", "string", "agent"],
	"pacing": ["immediate", "stepped"],
	"kind": ["ordinary", "parallel", "final", "history", "deep-history", "choice"],
	"outcome": ["success", "failure"],
	"promise": ["always", "never", "possible", "alwaysPossible", "handled"],
	"status": ["not started", "running", "success", "failure"],
}

## Empty, or why the text was refused.
var error: String = ""

# By shape, and then by key.
var _members: Dictionary = {}
var _required_keys: Dictionary = {}


static func damaged(format: String, finding: String) -> String:
	return "the %s is damaged: %s; %s" % [format, finding, REMEDIES[format]]


## The format is "export" or "save". Unless there is an error, the result has its shape.
func read(text: String, format: String) -> Dictionary:
	var reader := SwJsonReader.new()
	var json: Variant = reader.read(text)
	var key: String = VERSION_KEYS[format]
	if reader.error != "":
		error = damaged(format, reader.error)
	elif not (json is Dictionary and key in json):
		error = "this is not a Statewick %s, for it has no %s" % [format, SwText.quote(key)]
	elif SwValues.suits(json[key], "float") and json[key] > VERSION:
		error = "this %s has format version %s, " % [format, json[key]]
		error += "which is newer than this runtime's %d; update the runtime" % VERSION
	else:
		var finding := _departure(json, format)
		error = "" if finding == "" else damaged(format, format + finding)
	if error == "" and not SwChecksum.new().fits(json):
		error = damaged(format, "it was edited, for it no longer fits its checksum")
	return json if error == "" else {}


# The way to the first departure, and what is wrong there; or nothing.
func _departure(value: Variant, shape: String) -> String:
	if shape in OBJECTS:
		return _departure_in_object(value, shape) if value is Dictionary else WRONG
	if shape == "waiting":
		if value is Dictionary and "transition" in value:
			return _departure(value, "timer")
		return _departure(value, "result" if value is Dictionary and "task" in value else "message")
	if shape.ends_with("[]"):
		return _departure_in_list(value, shape.trim_suffix("[]")) if value is Array else WRONG
	return "" if _is_scalar(value, shape) else WRONG


func _is_scalar(value: Variant, shape: String) -> bool:
	if shape in RANGES:
		return SwValues.is_whole(value, RANGES[shape][0], RANGES[shape][1])
	if shape in WORDS:
		return value is String and value in WORDS[shape]
	if shape == "id":
		return value is String and value != ""
	if shape == "input":
		return value if value is bool else value is String and value == "start"
	if shape == "fraction":
		return SwValues.suits(value, "float") and absf(value) < 1.0
	return shape == "any" or SwValues.suits(value, shape)


func _departure_in_list(items: Array, shape: String) -> String:
	for position in items.size():
		var finding := _departure(items[position], shape)
		if finding != "":
			return "[%d]%s" % [position, finding]
	return ""


func _departure_in_object(object: Dictionary, shape: String) -> String:
	if not _members.has(shape):
		_learn(shape)
	for key: String in _required_keys[shape]:
		if not object.has(key):
			return " has no " + SwText.quote(key)
	var members: Dictionary = _members[shape]
	for key: String in object:
		if not members.has(key):
			return " has the unknown key " + SwText.quote(key)
		var finding := _departure(object[key], members[key])
		if finding != "":
			return "." + key + finding
	return ""


func _learn(shape: String) -> void:
	var members := {}
	var required: Array[String] = []
	var description: String = OBJECTS[shape]
	for member in description.replace("\n", " ").strip_escapes().split(" ", false):
		var key := member.get_slice(":", 0)
		members[key.trim_suffix("?")] = member.get_slice(":", 1)
		if not key.ends_with("?"):
			required.append(key)
	_members[shape] = members
	_required_keys[shape] = required
