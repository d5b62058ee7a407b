local lists = require("statewick.lists")

---A kind of event. "none" stands for the start, and selects the eventless transitions.
---@class statewick.Event
---@field kind "none"|"tick"|"named"|"done"|"timer"|"outcome"
---@field name string
---@field params statewick.Field[]
---@field positions table<string, integer> Of its params, by name.
---@field is_private? boolean
---@field id? string What saves know it by, once it has been renamed.
---@field has_ranges boolean
---@field has_enums? boolean
---@field state? statewick.State Of a task's outcome.
---@field transition? statewick.Transition Of a timer.
---@field candidates table<statewick.State, statewick.Transition[]> By leaf; filled on first use.
local Event = {}
Event.__index = Event

---@param kind "none"|"tick"|"named"|"done"|"timer"|"outcome"
---@param name string
---@param params? statewick.Field[]
---@return statewick.Event
function Event.new(kind, name, params)
    local event = {
        kind = kind, name = name, params = params or lists.NONE, positions = {}, candidates = {}, has_ranges = false,
    }
    for position, param in ipairs(event.params) do
        event.positions[param.name] = event.positions[param.name] or position
        event.has_ranges = event.has_ranges or (param.min or param.max) ~= nil
        event.has_enums = event.has_enums or param.enumeration and true
    end
    return setmetatable(event, Event)
end

---Whether `on: pattern` takes the event called `name`.
---@param pattern string
---@param name string
---@return boolean
function Event.covers(pattern, name)
    return name == pattern or name:sub(1, #pattern + 1) == pattern .. "."
end

---@param name string
---@return boolean
function Event.is_built_in(name)
    return name == "*" or name:find("^@") ~= nil or name:find("^done%.state%.") ~= nil
end

---@param trigger string|statewick.State
---@return boolean
function Event:matches(trigger)
    if self.state then
        return trigger == (self.name == "@done" and self.state or "@failed")
    elseif type(trigger) ~= "string" then
        return trigger.done == self
    elseif self.kind == "tick" or trigger == "@tick" then
        return self.kind == "tick" and trigger == "@tick"
    end
    return trigger == "*" or Event.covers(trigger, self.kind == "done" and "done.state." or self.name)
end

---@param transition statewick.Transition
---@return boolean
function Event:is_heard_by(transition)
    if self.kind == "none" then
        return #transition.triggers == 0
    elseif self.state and self.state ~= transition.source then
        return false
    end
    return lists.find(transition.triggers, function(trigger) return self:matches(trigger) end) ~= nil
end

---Finds the transitions that listen to it from a leaf, in the order in which they are tried.
---@param leaf statewick.State
---@return statewick.Transition[]
function Event:collect_candidates(leaf)
    local found, state = {}, leaf
    while state do
        -- The interrupts of each state go ahead of all that was found further in.
        local interrupts = 0
        for _, transition in ipairs(state.transitions) do
            if self:is_heard_by(transition) then
                interrupts = interrupts + (transition.first and 1 or 0)
                table.insert(found, transition.first and interrupts or #found + 1, transition)
            end
        end
        state = state.parent
    end
    self.candidates[leaf] = found
    return found
end

return Event
