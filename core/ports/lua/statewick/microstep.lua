-- Leaves and enters states.
local EntryPlan = require("statewick.entry_plan")
local envelopes = require("statewick.envelopes")
local hooks = require("statewick.hooks")
local lists = require("statewick.lists")
local memory = require("statewick.memory")
local tasks = require("statewick.tasks")
local timekeeper = require("statewick.timekeeper")

local NONE = lists.NONE

local microstep = {}

---@type fun(envelope: statewick.Envelope, state: any): boolean?
local function is_timer_of(envelope, state)
    local transition = envelope.event.transition
    return transition and transition.source == state
end

---@type fun(context: statewick.Context, state: statewick.State)
local function stop_time(context, state)
    if state.timers[1] then
        context:withdraw(is_timer_of, state)
    end
    if state.is_timed then
        context:edit_ongoing().clocks[state] = nil
    end
end

---@type fun(context: statewick.Context, domain: statewick.State)
local function exit_below(context, domain)
    local active = context.active
    for position = #active, 2, -1 do
        local state = active[position]
        if state == domain then
            return
        elseif state.index <= domain.last then
            local is_ongoing = state.is_ongoing
            if is_ongoing and state.task then
                tasks.cancel(context, state)
            end
            if state.exit then
                context:run(state.exit)
            end
            if active[position + 1] then
                table.remove(active, position)
            else
                active[position] = nil
            end
            if is_ongoing then
                stop_time(context, state)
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
        context.status = state.outcome
        context:drop_waiting_events()
        if context.ongoing then
            timekeeper.end_cooldowns(context, timekeeper.NEVER)
        end
        return
    end
    context:raise(envelopes.of(state.parent.done, context.name))
    if grandparent.parent and grandparent.is_parallel and has_finished(context, grandparent) then
        context:raise(envelopes.of(grandparent.done, context.name))
    end
end

---@type fun(context: statewick.Context, state: statewick.State)
local function set_going(context, state)
    if state.is_timed then
        context:edit_ongoing().clocks[state] = context.now
    end
    if state.task then
        tasks.start(context, state)
    end
    timekeeper.start_timers(context, state.timers)
end

---@type fun(context: statewick.Context, paused: statewick.PausedTime)
local function resume(context, paused)
    local ongoing, state = context:edit_ongoing(), paused.state
    if state.is_timed then
        ongoing.clocks[state] = context.now - paused.elapsed
    end
    if state.entry then
        ongoing.is_resuming = true
        context:run(state.entry)
        ongoing.is_resuming = false
    end
    tasks.start(context, state)
    timekeeper.resume_timers(context, paused)
end

---@param context statewick.Context
---@param states statewick.State[]
---@param times? table<statewick.State, statewick.PausedTime>|false Of those that go on where their time stood.
---@return statewick.State[] states
local function enter(context, states, times)
    local active = context.active
    context.moves = context.moves + 1
    for each = 1, #states do
        local state, position = states[each], #active
        while active[position].index > state.index do
            active[position + 1] = active[position]
            position = position - 1
        end
        active[position + 1] = state
        if context.recorder then
            context.recorder:passed("states", state.id)
        end
        if times and times[state] then
            resume(context, times[state])
        else
            if state.entry then
                context:run(state.entry)
            end
            if state.is_ongoing then
                set_going(context, state)
            end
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

---Enters targets whose entries are not known to be always the same.
---@type fun(context: statewick.Context, move: statewick.Move): statewick.State[]
local function plan_and_enter(context, move)
    local plan = EntryPlan.new(context.memories):descend(move.domain, move.targets)
    move.entered = not plan.uses_history and plan.states or nil
    return enter(context, plan.states, move.transition.resume and timekeeper.times_to_resume(context, move))
end

---@type fun(context: statewick.Context)
local function prepare(context)
    local chosen = context.chosen
    local recorder = context.recorder
    if recorder and recorder.breakpoints then
        for position = 1, #chosen do
            recorder:passed("transitions", chosen[position].transition.id)
        end
    end
    if context.definition.has_rations then
        timekeeper.start_cooldowns(context)
    end
    if context.definition.has_history then
        for position = 1, #chosen do
            memory.remember(context, chosen[position].domain)
        end
    end
    if context.definition.has_stacks then
        memory.update_stacks(context)
    end
end

---@type fun(context: statewick.Context)
local function exit_and_act(context)
    local chosen = context.chosen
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
    prepare(context)
    exit_and_act(context)
    for position = 1, #moves do
        hooks.tell_change(context, ends[position])
    end
    local entered = lists.map(moves, function(move)
        return move.entered and enter(context, move.entered) or plan_and_enter(context, move)
    end)
    for position = 1, #moves do
        hooks.tell_entered(context, entered[position], ends[position])
    end
end

---@type fun(context: statewick.Context, move: statewick.Move)
local function arrive(context, move)
    if move.entered then
        enter(context, move.entered)
    elseif move.domain then
        plan_and_enter(context, move)
    end
end

---A lone move has no loops, since LuaJIT gives up on a loop that never comes round, and on all that runs it.
---@type fun(context: statewick.Context, move: statewick.Move)
local function take_alone(context, move)
    if move.domain then
        exit_below(context, move.domain)
    end
    if move.transition.action then
        context:run(move.transition.action)
    end
    arrive(context, move)
end

---@param context statewick.Context
function microstep.take_chosen(context)
    local chosen = context.chosen
    if context.listeners.change[1] or context.listeners.enter[1] then
        take_with_hooks(context)
        return
    end
    prepare(context)
    if not chosen[2] then
        take_alone(context, chosen[1])
        return
    end
    exit_and_act(context)
    for position = 1, #chosen do
        arrive(context, chosen[position])
    end
end

---@param context statewick.Context
function microstep.enter_initial_states(context)
    local definition = context.definition
    local root = definition.states[1]
    context.status, context.active[1] = "running", root
    timekeeper.start_timers(context, root.timers)
    -- At the start no history remembers anything, so these are always the same.
    definition.first_states = definition.first_states or EntryPlan.new(context.memories):descend(root, NONE).states
    hooks.tell_entered(context, enter(context, definition.first_states))
end

---@param context statewick.Context
---@param target statewick.State
function microstep.jump_to(context, target)
    if context.status ~= "running" then
        -- A top-level final's `exit` never runs.
        stop_time(context, table.remove(context.active))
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
