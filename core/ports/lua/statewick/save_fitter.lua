local NEVER = require("statewick.timekeeper").NEVER
local SaveMatcher = require("statewick.save_matcher")
local State = require("statewick.state")
local envelopes = require("statewick.envelopes")
local lists = require("statewick.lists")
local memory = require("statewick.memory")
local quote = require("statewick.errors").quote
local values = require("statewick.values")

---@alias statewick.SavedCountdown {transition: string, left?: integer}
---@alias statewick.SavedTime {state: string, elapsed: integer, timers?: statewick.SavedCountdown[]}
---@alias statewick.SavedMemory {owner?: string, states: string[], paused?: statewick.SavedTime[]}

---Fills a context that has been reset with what a save says, fitted to this version of the chart. No code runs.
---@class statewick.SaveFitter
---@field context statewick.Context
---@field save any
---@field matcher statewick.SaveMatcher
---@field losses string[]
---@field known table<table, true> The timers, the parents of histories and the finished tasks that it has listed.
local SaveFitter = {}
SaveFitter.__index = SaveFitter

---@param context statewick.Context
---@param save any
---@return string[] losses
---@return statewick.State[] unfinished The active states whose tasks have to start again.
---@return statewick.Transition[] new_timers Those of active states that the save does not list.
function SaveFitter.fit(context, save)
    local matcher = SaveMatcher.new(context.definition, save)
    local self = setmetatable({
        context = context, save = save, matcher = matcher, losses = {}, known = {},
    }, SaveFitter)
    context.now, context.carry, context.random = math.floor(save.time), save.carry or 0, math.floor(save.random)
    self:each("variables", self.fit_variable)
    if save.status ~= "not started" then
        self:fit_active_states()
        self:each("history", self.fit_history)
        self:each("stacks", self.fit_record)
        self:each("queue", self.fit_waiting)
        self:each("timers", self.fit_waiting)
        self:each("spentTimers", self.claim_timer)
        self:each("cooldowns", self.fit_cooldown)
        self:fit_clocks()
        self:each("finishedTasks", self.note_finished_task)
    end
    local timers = {}
    for _, state in ipairs(context.active) do
        lists.append(timers, lists.filter(state.timers, function(transition) return not self.known[transition] end))
    end
    local unfinished = lists.filter(context.active, function(state)
        return state.task and not self.known[state.task]
    end)
    return self.losses, unfinished, timers
end

---@param key string
---@param fit fun(self: statewick.SaveFitter, item: any, key: string): any
function SaveFitter:each(key, fit)
    for _, item in ipairs(self.save[key] or lists.NONE) do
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
    return quote(self.matcher:path(id) or id)
end

---@param id? string
---@return statewick.State?
function SaveFitter:active_state(id)
    local state = self.matcher:state(id)
    return lists.contains(self.context.active, state) and state or nil
end

---@param saved statewick.SavedField
function SaveFitter:fit_variable(saved)
    local variables, index = self.context.definition.variables, self.matcher:variable(saved)
    local variable, was = variables[index], values.literal(saved.value, saved.type)
    if not (index and variable) then
        self:lose("the variable %s is gone; it was %s", quote(saved.name), was)
        return
    elseif not SaveMatcher.converts(saved, variable) then
        self:lose("the variable %s is now %s, so it starts afresh; it was %s",
            quote(variable.name), values.WITH_ARTICLE[variable.type], was)
        return
    end
    local wanted, value = SaveMatcher.value_for(saved, variable), values.initial_of(variable)
    if wanted ~= nil then
        value = values.clamped(variable, wanted)
    end
    self.context.values[index] = value
    if wanted == nil or not values.is_in_range(variable, wanted) then
        self:lose("the variable %s cannot be %s any more, so it is %s",
            quote(variable.name), values.literal(saved.value, variable.type), values.literal(value, variable.type))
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
        if not admit(self.matcher:state(ids[position]), owner, together) then
            refused(ids[position])
        end
    end
    table.sort(together, State.precedes)
    return together
end

function SaveFitter:fit_active_states()
    local root = self.context.definition.states[1]
    local states = self:admit_all(self.save.active, root, function(id)
        self:lose(self.matcher:state(id) and "the state %s cannot be active with the others any more"
            or "the active state %s is gone", self:name_of(id))
    end)
    self.context.active = lists.append({ root }, states)
    self.context.status = states[1] and states[1].is_final and states[1].outcome or "running"
end

---@param saved statewick.SavedMemory
function SaveFitter:fit_history(saved)
    local owner, name = self.matcher:state(saved.owner), self:name_of(saved.owner)
    if not owner or not owner.has_history or self.known[owner] then
        self:lose("what the history of %s remembered has no place any more", name)
        return
    end
    self.known[owner] = true
    local states = self:admit_all(saved.states, owner, function(id)
        self:lose("the history of %s cannot go back to %s any more", name, self:name_of(id))
    end)
    ---@type statewick.Memory
    local kept = lists.filter(states, function(state) return owner.has_deep_history or state.parent == owner end)
    kept.paused = owner.is_resumable and self:fit_paused(saved, owner, states) or nil
    self.context.memories[owner] = kept
end

---@param saved statewick.SavedMemory
function SaveFitter:fit_record(saved)
    local context, owner = self.context, self:active_state(saved.owner)
    local records = context.stacks[owner] or {}
    local has_room = owner and (owner.is_region or not owner.parent) and #records < memory.MOST_RECORDS
    local states = self:admit_all(saved.states, has_room and owner or nil, function(id)
        self:lose("the push-down stack cannot go back to %s any more", self:name_of(id))
    end)
    if owner and #states > 0 then
        ---@type statewick.Memory
        local record = lists.filter(states, function(state)
            return not lists.find(states, function(other) return other.parent == state end)
        end)
        record.paused = context.definition.has_resuming_pops and self:fit_paused(saved, owner, states) or nil
        table.insert(records, record)
        context.stacks[owner] = records
    end
end

---Keeps the paused time of the states that are still remembered, or around the owner.
---@param saved statewick.SavedMemory
---@param owner statewick.State
---@param remembered statewick.State[]
---@return statewick.PausedTime[]
function SaveFitter:fit_paused(saved, owner, remembered)
    local states, times = {}, {}
    for _, time in ipairs(saved.paused or lists.NONE) do
        local state = self.matcher:state(time.state)
        if state and state.parent and not times[state]
            and (lists.contains(remembered, state) or state:is_or_holds(owner)) then
            states[#states + 1], times[state] = state, time
        end
    end
    table.sort(states, State.precedes)
    return lists.map(states, function(state) return self:fit_paused_time(state, times[state]) end)
end

---@param state statewick.State
---@param saved statewick.SavedTime
---@return statewick.PausedTime
function SaveFitter:fit_paused_time(state, saved)
    local timers = {}
    for _, timer in ipairs(saved.timers or lists.NONE) do
        local transition = self.matcher:timer(state, timer.transition)
        if transition then
            table.insert(timers, { transition = transition, left = timer.left and math.floor(timer.left) })
        elseif timer.left then
            self:lose("a timer of %s was dropped", self:name_of(saved.state))
        end
    end
    return { state = state, elapsed = math.floor(saved.elapsed), timers = timers }
end

---@param saved statewick.SavedCountdown
function SaveFitter:fit_cooldown(saved)
    local context = self.context
    local is_once = context.definition.is_once[saved.transition]
    if is_once then
        context:edit_ongoing().cooldowns[saved.transition] = NEVER
    elseif not saved.left then
        self:lose("a transition that was taken once is gone, or can now be taken again")
    elseif is_once == nil then
        self:lose("a cooldown was dropped")
    elseif saved.left > 0 and context.status == "running" then
        context:edit_ongoing().cooldowns[saved.transition] = context.now + math.floor(saved.left)
    end
end

---The clock of a state that the save did not time starts now.
function SaveFitter:fit_clocks()
    local context = self.context
    for _, state in ipairs(context.active) do
        if state.is_timed and state.parent then
            context:edit_ongoing().clocks[state] = context.now
        end
    end
    for _, clock in ipairs(self.save.clocks or lists.NONE) do
        local state = self.matcher:state(clock.state)
        if state and context.ongoing and context.ongoing.clocks[state] then
            context.ongoing.clocks[state] = context.now - math.floor(clock.elapsed)
        end
    end
end

---@param id string
function SaveFitter:note_finished_task(id)
    local state = self.matcher:state(id)
    if state and state.task then
        self.known[state.task] = true
    end
end

---Nothing if it is gone, if its source is not active, or if the save has listed it already.
---An `every` may also wait in the queue, any number of times.
---@param waiting any
---@param list string
---@return statewick.Event?
function SaveFitter:claim_timer(waiting, list)
    local source = self:active_state(waiting.source)
    local transition = source and self.matcher:timer(source, waiting.transition)
    if transition and not (list == "queue" and transition.repeats) then
        if self.known[transition] then
            return nil
        end
        self.known[transition] = true
    end
    return transition and transition.timer
end

---@param event statewick.Event
---@param waiting any
---@return statewick.Value[]
function SaveFitter:fit_params(event, waiting)
    local filled = {}
    for _, saved in ipairs(waiting.params or lists.NONE) do
        local param = SaveMatcher.find_renamed(event.params, saved.id, saved.name)
        if param and filled[param] == nil and SaveMatcher.value_for(saved, param) ~= nil then
            filled[param] = SaveMatcher.value_for(saved, param)
        else
            self:lose("the waiting event %s has lost its param %s", quote(waiting.event), quote(saved.name))
        end
    end
    return lists.map(event.params, function(param)
        if filled[param] ~= nil then
            return filled[param]
        elseif param.value ~= nil then
            return param.value
        end
        local listed = lists.find(self.context.definition.params, function(each) return each.name == param.name end)
        return values.initial_of(listed or param)
    end)
end

---@param waiting any
---@param list "queue"|"timers"
---@return statewick.Event? event Nil if it has no place any more.
---@return statewick.Value[] params
---@return string subject
function SaveFitter:identify(waiting, list)
    if waiting.transition then
        return self:claim_timer(waiting, list), lists.NONE, "a timer of " .. self:name_of(waiting.source)
    elseif waiting.task then
        local state = list == "queue" and self:active_state(waiting.task) or nil
        local event = state and state.task and (waiting.failed and state.task.failed or state.task.done)
        return event, lists.NONE, "the outcome of the task of " .. self:name_of(waiting.task)
    end
    local definition = self.context.definition
    local declared = SaveMatcher.find_renamed(definition.events, waiting.eventId, waiting.event)
    local may_wait = not waiting.to or (list == "timers" and declared)
    local event = may_wait and (declared or definition:event_called(waiting.event)) or nil
    local params = declared and self:fit_params(declared, waiting) or lists.NONE
    return event, params, "the waiting event " .. quote(waiting.event)
end

---@param waiting any
---@param list "queue"|"timers"
function SaveFitter:fit_waiting(waiting, list)
    local context = self.context
    local event, params, subject = self:identify(waiting, list)
    if not event or context.status ~= "running" then
        self:lose("%s was dropped", subject)
        return
    end
    local envelope = envelopes.holding(event, values.from_json(waiting.sender, "agent") or false, params)
    envelope.label, envelope.recipient = waiting.label or "", values.from_json(waiting.to, "agent")
    if list == "timers" then
        envelope.due = context.now + math.floor(waiting.left or 0)
        context:schedule(envelope)
    else
        context:enqueue(envelope)
    end
end

return SaveFitter
