local Compiler = require("statewick.compiler")
local Event = require("statewick.event")
local State = require("statewick.state")
local Transition = require("statewick.transition")
local declarations = require("statewick.declarations")
local demand = require("statewick.errors").demand
local lists = require("statewick.lists")
local values = require("statewick.values")

local MOST_STATES = 100000
local MOST_LEVELS = 64

---The names that a warning was given for.
---@alias statewick.Warned table<"variables"|"params"|"host", table<string, true>>

---The model of an export. One that would not be safe to run is refused.
---@class statewick.Definition
---@field id string
---@field name string
---@field is_stepped boolean
---@field tick_every integer
---@field open_events boolean
---@field variables statewick.Field[]
---@field variable_positions table<string, integer>
---@field initial_values statewick.Value[]
---@field constants statewick.Constant[]
---@field guards {name: string, code: any}[]
---@field actions {name: string, code: any}[]
---@field constant_named table<string, statewick.Constant>
---@field params statewick.Field[]
---@field host statewick.Routine[]
---@field query_count integer
---@field marks_inputs boolean Format 1 does not say which variables are inputs.
---@field warned statewick.Warned
---@field ration_ids string[] Of the transitions that have a cooldown or `once`, in order.
---@field is_once table<string, boolean> By those ids.
---@field events statewick.Event[]
---@field event_named table<string, statewick.Event>
---@field no_event statewick.Event
---@field tick_event statewick.Event
---@field states statewick.State[]
---@field state_with_id table<string, statewick.State> The root is not among them.
---@field first_states? statewick.State[] What the start enters, once that has been needed.
---@field compiler statewick.Compiler
---@field has_eventless boolean
---@field has_leave_if boolean
---@field has_history boolean
---@field has_stacks boolean
---@field has_rations boolean
---@field has_resuming_pops? boolean
local Definition = {}
Definition.__index = Definition

---Whether these states can be entered together. A history may stand for anything inside its parent.
---@param targets statewick.State[]
---@return boolean
local function are_compatible(targets)
    local extents = lists.map(targets, function(state) return state.is_history and state.parent or state end)
    table.sort(extents, State.precedes)
    for position = 2, #extents do
        local common = extents[position - 1]
        while not common:is_or_holds(extents[position]) do
            common = common.parent
        end
        if common == extents[position - 1] or not common.is_parallel then
            return false
        end
    end
    return true
end

---@param state statewick.State
local function check_structure(state)
    local suits_its_kind
    if state.kind == "ordinary" or state.is_parallel then
        suits_its_kind = state.parent or not state.is_leaf
    else
        suits_its_kind = state.parent and state.is_leaf and not state.is_region
    end
    demand(suits_its_kind, "the place or the children of %s do not suit its kind", state.path)
    local scope = state.is_history and state.parent or state
    local needs_initial = state.is_history or not (state.is_leaf or state.is_parallel)
    local function is_enterable(target)
        return scope:holds(target) and not (state.is_history and target.is_history and target.parent == scope)
    end
    demand((#state.initial > 0 or not needs_initial) and lists.all(state.initial, is_enterable)
        and are_compatible(state.initial), "the 'initial' of %s cannot be entered", state.path)
end

---@param list any[]
---@return statewick.State[]
local function read_tree(list)
    demand(#list > 0 and #list <= MOST_STATES + 1, "it has no states, or more than 100,000")
    local open = {}
    return lists.map(list, function(json, index)
        while #open > 0 and open[#open].index ~= json.parent + 1 do
            open[#open] = nil
        end
        demand(#open > 0 or (index == 1 and json.parent == -1), "states are not in document order")
        demand(#open <= MOST_LEVELS, "states nest past the limit of 64 levels")
        local parent = open[#open]
        local state = State.new(json, index, parent)
        if parent then
            parent.children[#parent.children + 1] = state
            parent.is_leaf = false
            parent.has_history = parent.has_history or state.is_history
            parent.has_deep_history = parent.has_deep_history or state.kind == "deep-history"
        end
        open[#open + 1] = state
        for _, outer in ipairs(open) do
            outer.last = index
            outer.holds_parallel = outer.holds_parallel or state.is_parallel
        end
        return state
    end)
end

---@param export any Its declarations have been adopted.
---@param warned statewick.Warned
---@return statewick.Definition
function Definition.new(export, warned)
    local self = setmetatable({
        id = export.id, name = export.name, is_stepped = export.pacing == "stepped",
        tick_every = math.floor(export.tickEvery), open_events = export.openEvents,
        variables = export.variables, constants = export.constants, params = export.params, host = export.host,
        guards = export.guards, actions = export.actions, states = read_tree(export.states),
        variable_positions = declarations.positions_of(export.variables), query_count = export.query_count,
        event_named = {}, no_event = Event.new("none", ""), tick_event = Event.new("tick", "@tick"),
        marks_inputs = export.statewickEngine > 1, warned = warned, constant_named = {}, ration_ids = {}, is_once = {},
        -- Each step reads these, and a nil would cost a look in the metatable.
        has_eventless = false, has_leave_if = false, has_history = false, has_stacks = false, has_rations = false,
    }, Definition)
    self.state_with_id = {}
    for index = #self.states, 2, -1 do
        self.state_with_id[self.states[index].id] = self.states[index]
    end
    self.initial_values = lists.map(self.variables, values.initial_of)
    for _, constant in ipairs(export.constants) do
        self.constant_named[constant.name] = self.constant_named[constant.name] or constant
    end
    self.events = lists.map(export.events, function(json)
        local event = Event.new("named", json.name, json.params)
        event.is_private, event.id = json.private == true, json.id
        return event
    end)
    for name, position in pairs(declarations.positions_of(export.events)) do
        self.event_named[name] = self.events[position]
    end
    self.compiler = Compiler.new(self)
    self:read_code(export)
    self:read_rations_and_alarms(export)
    return self
end

---The event that the game means by a name, even if it is private.
---@param name any
---@return statewick.Event?
function Definition:event_called(name)
    if self.event_named[name] then
        return self.event_named[name]
    elseif self.open_events and type(name) == "string" and name ~= "" and not Event.is_built_in(name) then
        return Event.new("named", name)
    end
    return nil
end

---@param export any
function Definition:read_code(export)
    for _, guard in ipairs(export.guards) do
        self.compiler:compile_named(guard, "bool")
    end
    for _, action in ipairs(export.actions) do
        self.compiler:compile_named(action)
    end
    for index, state in ipairs(self.states) do
        self:read_state(state, export.states[index])
    end
    -- A choice draws among its weighted transitions before it tries the rest.
    for _, wants_weight in ipairs({ true, false }) do
        for _, json in ipairs(export.transitions) do
            if (json.weight ~= nil) == wants_weight then
                self:read_transition(json)
            end
        end
    end
    for _, rule in ipairs(export.rules) do
        self:state_at(rule.scope or 0, 0)
        demand(rule.condition and self.compiler:compile(rule.condition, "bool") or rule.kind == "handled",
            "a rule has no condition")
    end
end

---@param export any
function Definition:read_rations_and_alarms(export)
    for _, json in ipairs(export.transitions) do
        if (json.once or json.cooldown) and self.is_once[json.id] == nil then
            table.insert(self.ration_ids, json.id)
            self.is_once[json.id], self.has_rations = json.once == true, true
        end
    end
    for _, alarm in ipairs(export.alarms) do
        local state = self:state_at(alarm.state, 0)
        state.alarms = state.alarms or {}
        table.insert(state.alarms, { source = self:state_at(alarm.source, 0), at = math.floor(alarm.at) })
    end
end

---@param index any From 0.
---@param least integer
---@return statewick.State
function Definition:state_at(index, least)
    demand(values.whole(index, least, #self.states - 1), "it refers to a state that it does not have")
    return self.states[index + 1]
end

---@param indices? integer[]
---@return statewick.State[]
function Definition:states_at(indices)
    return lists.map(indices or lists.NONE, function(index) return self:state_at(index, 1) end)
end

---@param owner statewick.State|statewick.Transition
---@param json any
---@param key string
---@param wanted? string
---@return statewick.Code?
function Definition:code(owner, json, key, wanted)
    return json[key] and {
        run = self.compiler:compile(json[key], wanted).run, tree = json[key].tree, key = key, owner = owner,
    }
end

---@param state statewick.State
---@param json any
---@return statewick.StateTask
function Definition:task(state, json)
    demand(state.parent and (state.kind == "ordinary" or state.is_parallel), "%s cannot have a task", state.path)
    local arguments = self:code(state, json, "task", Compiler.TASK)
    local done, failed = Event.new("outcome", "@done"), Event.new("outcome", "@failed")
    done.state, failed.state = state, state
    local routine = self.host[json.task.tree[2] + 1]
    return { routine = routine, text = json.task.text, arguments = arguments, done = done, failed = failed }
end

---@param state statewick.State
---@param json any
function Definition:read_state(state, json)
    state.initial = self:states_at(json.initial)
    check_structure(state)
    state.entry = self:code(state, json, "entry")
    state.exit = self:code(state, json, "exit")
    state.tick = self:code(state, json, "tick")
    state.leave_if = self:code(state, json, "leaveIf", "bool")
    state.task = json.task and self:task(state, json)
    self.has_leave_if = self.has_leave_if or state.leave_if ~= nil
    self.has_history = self.has_history or state.is_history
end

---@param json any
---@return string|statewick.State
function Definition:trigger(json)
    if type(json) ~= "string" then
        return self:state_at(json, 0)
    end
    local function is_covered(event) return Event.covers(json, event.name) end
    local is_built_in = json == "*" or json == "@tick" or json == "@failed"
    demand(is_built_in or self.event_named[json] or lists.find(self.events, is_covered),
        "the event %s is not declared", json)
    return json
end

---@param json any
function Definition:read_transition(json)
    local source, targets = self:state_at(json.from, 0), self:states_at(json.to)
    local triggers = lists.map(json.on or lists.NONE, function(trigger) return self:trigger(trigger) end)
    local delay = json.after or json.every
    local is_eventless = #triggers == 0 and not delay
    local may_have_weight = source.kind == "choice" and is_eventless and not json.first
    demand(not source.is_history and not source.is_final and are_compatible(targets)
        and not (json.pop and #targets > 0) and not (delay and #triggers > 0) and not (json.after and json.every)
        and (may_have_weight or not json.weight), "the keys of the transition %s contradict each other", json.id)

    local transition = Transition.new(json, source, targets, self:states_at(json.except), triggers)
    transition.after = self:code(transition, json, json.every and "every" or "after", "int")
    transition.fixed_delay = delay and delay.tree[1] == "lit" and values.from_json(delay.tree[3], "int") or false
    transition.cooldown = self:code(transition, json, "cooldown", "int")
    transition.guard = self:code(transition, json, "if", "bool")
    transition.weight = self:code(transition, json, "weight", "int")
    transition.action = self:code(transition, json, "do")
    if not (json.pop or json.forget or lists.find(targets, function(target) return target.is_history end)) then
        transition.move = { transition = transition, targets = targets, domain = transition:domain_for(targets) }
    end
    table.insert(delay and source.timers or source.transitions, transition)
    source.is_ongoing = source.is_ongoing or delay ~= nil
    for _, target in ipairs(targets) do
        target.parent.is_resumable = target.parent.is_resumable or (target.is_history and json.resume)
    end
    self.has_resuming_pops = self.has_resuming_pops or (json.pop and json.resume)
    self.has_eventless = self.has_eventless or is_eventless
    self.has_stacks = self.has_stacks or json.push or json.pop or json.forget or false
end

return Definition
