extends RefCounted
## A compiled guard, delay, weight or block.

const SwCodeNode = preload("code_node.gd")

var tree: SwCodeNode
## Where a fault in it happened.
var place: String


func _init(own_tree: SwCodeNode, own_place: String) -> void:
	tree = own_tree
	place = own_place
