-- Leaves and enters states.
local EntryPlan = require("statewick.entry_plan")
local hooks = require("statewick.hooks")
local lists = require("statewick.lists")
local memory = require("statewick.memory")

local NONE = lists.NONE

local microstep = {}

---@param context statewick.Context
---@param transitions statewick.Transition[]
function microstep.start_timers(context, transitions)
    for _, transition in ipairs(transitions) do
        local delay = context:run(transition.after)
        if delay then
            local due = context.now + math.max(0, delay)
            context:schedule({ event = transition.timer, params = NONE, sender = context.name, due = due })
        end
    end
end

---@type fun(context: statewick.Context, state: statewick.State)
local function cancel_timers(context, state)
    context:withdraw(function(envelope) return lists.contains(state.timers, envelope.event.transition) end)
end

---@type fun(context: statewick.Context, domain: statewick.State)
local function exit_below(context, domain)
    local active = context.active
    for position = #active, 2, -1 do
        local state = active[position]
        if state == domain then
            return
        elseif state.index <= domain.last then
            if state.exit then
                context:run(state.exit)
            end
            table.remove(active, position)
            if #state.timers > 0 then
                cancel_timers(context, state)
            end
            if state.is_region then
                context.stacks[state] = nil
            end
        end
    end
end

---@param context statewick.Context
---@param state statewick.State
---@return boolean
local function has_finished(context, state)
    if state.is_parallel then
        return lists.all(state.children, function(child) return not child.is_region or has_finished(context, child) end)
    end
    return lists.find(context.active, function(child) return child.parent == state and child.is_final end) ~= nil
end

---@type fun(context: statewick.Context, state: statewick.State)
local function reach_final(context, state)
    local grandparent = state.parent.parent
    if not grandparent then
        context.status, context.raised, context.queue, context.timers = state.outcome, {}, {}, {}
        return
    end
    context:raise(state.parent.done, NONE)
    if grandparent.parent and grandparent.is_parallel and has_finished(context, grandparent) then
        context:raise(grandparent.done, NONE)
    end
end

---@type fun(context: statewick.Context, states: statewick.State[]): statewick.State[]
local function enter(context, states)
    local active = context.active
    for each = 1, #states do
        local state, position = states[each], #active
        while active[position].index > state.index do
            active[position + 1] = active[position]
            position = position - 1
        end
        active[position + 1] = state
        if state.entry then
            context:run(state.entry)
        end
        if #state.timers > 0 then
            microstep.start_timers(context, state.timers)
        end
        if state.is_final then
            reach_final(context, state)
        end
    end
    return states
end

---@type fun(context: statewick.Context, domain: statewick.State, targets: statewick.State[]): statewick.State[]
local function enter_below(context, domain, targets)
    return enter(context, EntryPlan.new(context.memories):descend(domain, targets).states)
end

---@type fun(context: statewick.Context, move: statewick.Move): statewick.State[]
local function plan_entries(context, move)
    local plan = EntryPlan.new(context.memories):descend(move.domain, move.targets)
    move.entered = not plan.uses_history and plan.states or nil
    return plan.states
end

---@type fun(context: statewick.Context)
local function exit_and_act(context)
    local chosen = context.chosen
    if context.definition.has_history then
        for position = 1, #chosen do
            memory.remember(context, chosen[position].domain)
        end
    end
    if context.definition.has_stacks then
        memory.update_stacks(context)
    end
    for position = #chosen, 1, -1 do
        local domain = chosen[position].domain
        if domain then
            exit_below(context, domain)
        end
    end
    for position = 1, #chosen do
        local action = chosen[position].transition.action
        if action then
            context:run(action)
        end
    end
end

---@type fun(context: statewick.Context)
local function take_with_hooks(context)
    local moves = lists.filter(context.chosen, function(move) return move.domain end)
    local ends = lists.map(moves, function(move) return hooks.ends_of(context, move) end)
    exit_and_act(context)
    for position = 1, #moves do
        hooks.tell_change(context, ends[position])
    end
    local entered = lists.map(moves, function(move)
        return enter(context, move.entered or plan_entries(context, move))
    end)
    for position = 1, #moves do
        hooks.tell_entered(context, entered[position], ends[position])
    end
end

---@param context statewick.Context
function microstep.take_chosen(context)
    if #context.listeners.change + #context.listeners.enter > 0 then
        take_with_hooks(context)
        return
    end
    exit_and_act(context)
    local chosen = context.chosen
    for position = 1, #chosen do
        local move = chosen[position]
        if move.domain then
            enter(context, move.entered or plan_entries(context, move))
        end
    end
end

---@param context statewick.Context
function microstep.enter_initial_states(context)
    local root = context.definition.states[1]
    context.status, context.active = "running", { root }
    microstep.start_timers(context, root.timers)
    hooks.tell_entered(context, enter_below(context, root, NONE))
end

---@param context statewick.Context
---@param target statewick.State
function microstep.jump_to(context, target)
    if context.status ~= "running" then
        -- A top-level final's `exit` never runs.
        table.remove(context.active)
        context.status = "running"
    end
    local domain = target.parent
    while domain.parent and (domain.is_parallel or not lists.contains(context.active, domain)) do
        domain = domain.parent
    end
    memory.remember(context, domain)
    exit_below(context, domain)
    hooks.tell_entered(context, enter_below(context, domain, { target }))
end

---Enters whatever a restored configuration lacks, and returns whether eventless transitions are due.
---@param context statewick.Context
---@return boolean
function microstep.complete_configuration(context)
    local active, entered = context.active, {}
    for _, state in ipairs(context.definition.states) do
        if state.is_region and lists.contains(active, state.parent) and not lists.contains(active, state) then
            lists.append(entered, enter(context, { state }))
        end
        if not state.is_leaf and lists.contains(active, state)
            and not lists.find(active, function(other) return state:holds(other) end) then
            lists.append(entered, enter_below(context, state, NONE))
        end
    end
    hooks.tell_entered(context, entered)
    return #entered > 0 or lists.find(active, function(state) return state.kind == "choice" end) ~= nil
end

return microstep
