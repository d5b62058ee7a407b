# A compiled guard, delay, weight or block.

# It has the method run(context).
var tree: Object = null
# Where a fault in it happened.
var place: String = ""
