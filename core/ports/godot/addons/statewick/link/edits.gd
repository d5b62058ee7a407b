extends RefCounted
## Brings the editor's edits to the game's charts, and tells what came of them.

const SwChannel = preload("channel.gd")
const SwChart = preload("../runtime/chart.gd")
const SwMachine = preload("../runtime/machine.gd")

const MOST_LOSSES_TOLD: int = 100

var _channel: SwChannel
# The newest export of each chart that was edited, by its id and name. A copy of a file has the same id.
var _exports: Dictionary = {}


func _init(channel: SwChannel) -> void:
	_channel = channel


## Reloads those charts of these machines that have this id and this name.
func take(id: String, name: String, text: String, machines: Array[SwMachine]) -> void:
	_exports[[id, name]] = text
	var by_family := {}
	for machine in machines:
		var chart := machine._chart
		if chart.id == id and chart.name == name:
			by_family[chart._family] = chart
	_offer(id, text, by_family.values())


## The game may have loaded a chart since it was edited.
func catch_up(chart: SwChart) -> void:
	var text: Variant = _exports.get([chart.id, chart.name]) if _exports else null
	if text != null and text != chart._family.offered:
		_offer(chart.id, text, [chart])


## The edits stay in the charts that have them.
func forget() -> void:
	_exports.clear()


func _offer(id: String, text: String, charts: Array) -> void:
	var losses := {}
	var error := ""
	for chart: SwChart in charts:
		chart._family.offered = text
		if chart._family.text != text:
			for loss in chart.reload(text):
				losses[loss] = true
			error = error if chart.reload_error == "" else chart.reload_error
	var told := losses.keys().slice(0, MOST_LOSSES_TOLD)
	_channel.send({"type": "reloaded", "chart": id, "losses": told, "error": error})
