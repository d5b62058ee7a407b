local State = require("statewick.state")
local json = require("statewick.json")
local lists = require("statewick.lists")
local memory = require("statewick.memory")
local quote = require("statewick.errors").quote
local values = require("statewick.values")

---Replaces all that a context holds by what a save says, fitted to this version of the chart. No code runs.
---@class statewick.SaveFitter
---@field context statewick.Context
---@field save any
---@field states table<string, statewick.State> By id.
---@field losses string[]
---@field known table<table, true> The timers and the parents of histories that the save has listed.
local SaveFitter = {}
SaveFitter.__index = SaveFitter

---@type fun(saved: statewick.Field, wanted: statewick.Field): any
local function converted(saved, wanted)
    if saved.type == wanted.type or (saved.type == "int" and wanted.type == "float") then
        return values.convert(saved.value, wanted.type)
    end
    return nil
end

---@param context statewick.Context
---@param save any
---@return string[] losses
---@return statewick.Transition[] new_timers Those of active states that the save does not list.
function SaveFitter.fit(context, save)
    local self = setmetatable({ context = context, save = save, states = {}, losses = {}, known = {} }, SaveFitter)
    local states = context.definition.states
    for index = #states, 2, -1 do
        self.states[states[index].id] = states[index]
    end
    self.states[""] = states[1]
    context:reset()
    context.now, context.random = math.floor(save.time), math.floor(save.random)
    self:each("variables", self.fit_variable)
    if save.status ~= "not started" then
        self:fit_active_states()
        self:each("history", self.fit_history)
        self:each("stacks", self.fit_record)
        self:each("queue", self.fit_waiting)
        self:each("timers", self.fit_waiting)
        self:each("spentTimers", self.claim_timer)
    end
    local timers = {}
    for _, state in ipairs(context.active) do
        lists.append(timers, lists.filter(state.timers, function(transition) return not self.known[transition] end))
    end
    return self.losses, timers
end

---@param key string
---@param fit fun(self: statewick.SaveFitter, item: any, key: string): any
function SaveFitter:each(key, fit)
    for _, item in ipairs(self.save[key]) do
        fit(self, item, key)
    end
end

---@param format string
---@param ... string
function SaveFitter:lose(format, ...)
    table.insert(self.losses, format:format(...))
end

---As the save knew it.
---@param id? string
---@return string
function SaveFitter:name_of(id)
    if not id or id == "" then
        return quote(self.save.name or "")
    end
    local path = json.is_object(self.save.paths) and self.save.paths[id]
    return quote(type(path) == "string" and path or id)
end

---@param saved statewick.Field
function SaveFitter:fit_variable(saved)
    local variables = self.context.definition.variables
    local index = self.context.definition.variable_positions[saved.name]
    if (saved.id or "") ~= "" and not (index and variables[index].id == saved.id) then
        index = select(2, lists.find(variables, function(variable) return variable.id == saved.id end))
    end
    local variable, was = variables[index], values.literal(saved.value, saved.type)
    if not variable then
        self:lose("the variable %s is gone; it was %s", quote(saved.name), was)
        return
    end
    local value = converted(saved, variable)
    if value == nil then
        self:lose("the variable %s is now %s, so it starts afresh; it was %s",
            quote(variable.name), values.WITH_ARTICLE[variable.type], was)
        return
    end
    local clamped = values.clamped(variable, value)
    self.context.values[index] = clamped
    if (variable.min or variable.max) and clamped ~= value then
        self:lose("the variable %s cannot be %s any more, so it is %s",
            quote(variable.name), values.literal(value, variable.type), values.literal(clamped, variable.type))
    end
end

---Adds a state and its ancestors below `owner`, unless it cannot be active together with the others.
---@type fun(state?: statewick.State, owner?: statewick.State, together: statewick.State[]): boolean
local function admit(state, owner, together)
    if not (state and owner and owner:holds(state)) or state.is_history then
        return false
    end
    local chain, joint = {}, state
    while joint ~= owner and not lists.contains(together, joint) do
        chain[#chain + 1], joint = joint, joint.parent
    end
    if #chain > 0 and not joint.is_parallel and lists.find(together, function(other) return joint:holds(other) end) then
        return false
    end
    lists.append(together, chain)
    return true
end

---The last comes first, so that a state that was moved wins over its old parent.
---@param ids string[]
---@param owner? statewick.State
---@param refused fun(id: string)
---@return statewick.State[] states In document order.
function SaveFitter:admit_all(ids, owner, refused)
    local together = {}
    for position = #ids, 1, -1 do
        if not admit(self.states[ids[position]], owner, together) then
            refused(ids[position])
        end
    end
    table.sort(together, State.precedes)
    return together
end

function SaveFitter:fit_active_states()
    local root = self.states[""]
    local states = self:admit_all(self.save.active, root, function(id)
        self:lose(self.states[id] and "the state %s cannot be active with the others any more"
            or "the active state %s is gone", self:name_of(id))
    end)
    self.context.active = lists.append({ root }, states)
    self.context.status = states[1] and states[1].is_final and states[1].outcome or "running"
end

---@param saved {owner?: string, states: string[]}
function SaveFitter:fit_history(saved)
    local owner, name = self.states[saved.owner or ""], self:name_of(saved.owner)
    if not owner or not owner.has_history or self.known[owner] then
        self:lose("what the history of %s remembered has no place any more", name)
        return
    end
    self.known[owner] = true
    local states = self:admit_all(saved.states, owner, function(id)
        self:lose("the history of %s cannot go back to %s any more", name, self:name_of(id))
    end)
    states = lists.filter(states, function(state) return owner.has_deep_history or state.parent == owner end)
    self.context.memories[owner] = #states > 0 and states or nil
end

---@param saved {owner?: string, states: string[]}
function SaveFitter:fit_record(saved)
    local owner = self.states[saved.owner or ""]
    local records = self.context.stacks[owner] or {}
    local has_room = lists.contains(self.context.active, owner) and (owner.is_region or not owner.parent)
        and #records < memory.MOST_RECORDS
    local states = self:admit_all(saved.states, has_room and owner or nil, function(id)
        self:lose("the push-down stack cannot go back to %s any more", self:name_of(id))
    end)
    if #states > 0 then
        self.context.stacks[owner] = records
        table.insert(records, lists.filter(states, function(state)
            return not lists.find(states, function(other) return other.parent == state end)
        end))
    end
end

---Nothing if it is gone, if its source is not active, or if the save has listed it already.
---@param waiting any
---@return statewick.Event?
function SaveFitter:claim_timer(waiting)
    local source = self.states[waiting.source or ""]
    local transition = lists.contains(self.context.active, source)
        and lists.find(source.timers, function(each) return each.id == waiting.transition and not self.known[each] end)
    if not transition then
        return nil
    end
    self.known[transition] = true
    return transition.timer
end

---@param event statewick.Event
---@param saved statewick.Field[]
---@return statewick.Value[]
function SaveFitter:fit_params(event, saved)
    local unused = lists.append({}, saved)
    local params = lists.map(event.params, function(param)
        local found, position = lists.find(unused, function(each) return each.name == param.name end)
        if not found or converted(found, param) == nil then
            return values.default_of(param)
        end
        return converted(table.remove(unused, position), param)
    end)
    for _, param in ipairs(unused) do
        self:lose("the waiting event %s has lost its param %s", quote(event.name), quote(param.name))
    end
    return params
end

---@param waiting any
---@param list "queue"|"timers"
function SaveFitter:fit_waiting(waiting, list)
    local context = self.context
    local declared = context.definition.events[context.definition.event_positions[waiting.event]]
    local params = declared and self:fit_params(declared, waiting.params or lists.NONE) or lists.NONE
    local event = waiting.transition and self:claim_timer(waiting) or context.definition:event_called(waiting.event)
    if not event or context.status ~= "running" or (waiting.to and not (list == "timers" and declared)) then
        if waiting.transition then
            self:lose("a timer of %s was dropped", self:name_of(waiting.source))
        else
            self:lose("the waiting event %s was dropped", quote(waiting.event))
        end
        return
    end
    local envelope = {
        event = event, params = params, label = waiting.label, due = 0,
        sender = values.from_json(waiting.sender, "agent") or false, recipient = values.from_json(waiting.to, "agent"),
    }
    if list == "timers" then
        envelope.due = context.now + math.floor(waiting.left or 0)
        context:schedule(envelope)
    else
        table.insert(context.queue, envelope)
    end
end

return SaveFitter
