extends RefCounted
## A compiled guard, delay, weight or block.

const SwCodeNode = preload("code_node.gd")

## Writing a script takes about as long as this many runs save.
static var runs_before_writing: int = 500

var tree: SwCodeNode
## What runs it: the tree, and once it has run often, a script that does the same.
var runner: SwCodeNode
var runs_left: int = runs_before_writing
## Where a fault in it happened.
var place: String


func _init(own_tree: SwCodeNode, own_place: String) -> void:
	tree = own_tree
	runner = own_tree
	place = own_place
