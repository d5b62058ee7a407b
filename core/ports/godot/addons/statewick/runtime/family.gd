extends RefCounted
## What a chart and its variants share.

## The export, as it was given.
var text: String = ""
## The same as JSON. It is empty unless there are variants.
var json: Dictionary = {}
## Weak references to the chart and its variants, which hold this.
var charts: Array[WeakRef] = []
## The last edit that the link has offered them.
var offered: String = ""
