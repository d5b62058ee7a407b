local Event = require("statewick.event")

---A compiled guard, delay, weight or block. `key` and `owner` say where a fault happened.
---@class statewick.Code
---@field run statewick.Closure
---@field tree? any
---@field key string
---@field owner statewick.State|statewick.Transition

---@class statewick.StateTask
---@field routine statewick.Routine
---@field text string
---@field arguments statewick.Code
---@field done statewick.Event
---@field failed statewick.Event

---@class statewick.State
---@field id string
---@field former_ids? string[] What an earlier save may know it by.
---@field index integer Its place in document order; the root's is 1.
---@field last integer The index of its last descendant.
---@field parent statewick.State Nil for the root.
---@field children statewick.State[]
---@field path string
---@field kind string
---@field outcome string
---@field data any
---@field done statewick.Event
---@field initial statewick.State[] What a parent starts in, or a history's default.
---@field transitions statewick.Transition[] Those without a delay, in the order in which they are tried.
---@field timers statewick.Transition[]
---@field entry? statewick.Code
---@field exit? statewick.Code
---@field tick? statewick.Code
---@field leave_if? statewick.Code
---@field task? statewick.StateTask
---@field alarms? {source: statewick.State, at: integer}[] When its `elapsed` may turn a guard of `source` true.
---@field expectation? string The line with which a recording expects it, once that has been needed.
---@field frame? statewick.Frame|false Of a leaf, once that has been needed.
---@field is_gone? boolean Whether it only stands in for a state that a reload took away.
---@field is_timed? boolean
---@field is_resumable? boolean Whether a `resume` leads to its history.
---@field is_ongoing boolean Whether it has timers, a clock or a task.
---@field is_leaf boolean
---@field is_parallel boolean
---@field is_final boolean
---@field is_history boolean
---@field is_region boolean
---@field has_history boolean
---@field has_deep_history boolean
---@field holds_parallel boolean Then several active leaves can reach the same transition of its own.
local State = {}
State.__index = State

---@param json any
---@param index integer
---@param parent? statewick.State
---@return statewick.State
function State.new(json, index, parent)
    local kind = json.kind or "ordinary"
    local is_history = kind == "history" or kind == "deep-history"
    local path = parent and (parent.parent and parent.path .. "/" or "") .. json.name or ""
    return setmetatable({
        id = json.id, index = index, last = index, parent = parent, children = {}, path = path, kind = kind,
        outcome = json.outcome or "success", data = json.data, done = Event.new("done", "done.state." .. path),
        initial = {}, transitions = {}, timers = {}, former_ids = json.formerIds,
        is_timed = json.timed, is_ongoing = json.timed or json.task ~= nil,
        is_leaf = true, is_parallel = kind == "parallel", is_final = kind == "final", is_history = is_history,
        is_region = parent ~= nil and parent.is_parallel and not is_history,
        has_history = false, has_deep_history = false, holds_parallel = false,
    }, State)
end

---@param first statewick.State
---@param second statewick.State
---@return boolean
function State.precedes(first, second)
    return first.index < second.index
end

---@param other statewick.State
---@return boolean
function State:holds(other)
    return other.index > self.index and other.index <= self.last
end

---@param other statewick.State
---@return boolean
function State:is_or_holds(other)
    return other.index >= self.index and other.index <= self.last
end

---@return string
function State:describe()
    return "the state " .. self.path
end

return State
