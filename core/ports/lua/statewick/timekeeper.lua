-- Starts, pauses and resumes a machine's timers, clocks and cooldowns.
local envelopes = require("statewick.envelopes")
local lists = require("statewick.lists")

local NONE = lists.NONE

---Where a state's time stood when it was left. A timer with nothing `left` is spent.
---@class statewick.PausedTime
---@field state statewick.State
---@field elapsed integer
---@field timers {transition: statewick.Transition, left?: integer}[]

---What a history remembers, or a record of a stack.
---@class statewick.Memory
---@field [integer] statewick.State
---@field paused? statewick.PausedTime[] In document order, if a `resume` may ask for it.

local timekeeper = {}

---When a `once` comes on again.
timekeeper.NEVER = math.huge

---@type fun(context: statewick.Context, transition: statewick.Transition, delay: integer)
local function schedule(context, transition, delay)
    local envelope = envelopes.of(transition.timer, context.name)
    envelope.due = context.now + delay
    context:schedule(envelope)
end

---@param context statewick.Context
---@param transition statewick.Transition
function timekeeper.start_timer(context, transition)
    local delay = transition.fixed_delay or context:run(transition.after)
    if delay and delay < 1 and transition.repeats then
        context:fault(("a timer cannot repeat every %d ms, in 'every' of %s"):format(delay, transition:describe()))
    elseif delay then
        schedule(context, transition, math.max(0, delay))
    end
end

---@param context statewick.Context
---@param transitions statewick.Transition[]
function timekeeper.start_timers(context, transitions)
    for position = 1, #transitions do
        timekeeper.start_timer(context, transitions[position])
    end
end

---@param context statewick.Context
function timekeeper.start_cooldowns(context)
    for _, move in ipairs(context.chosen) do
        local transition = move.transition
        local length = transition.once and timekeeper.NEVER or transition.cooldown and context:run(transition.cooldown)
        if length and length > 0 then
            context:edit_ongoing().cooldowns[transition.id] = context.now + length
        end
    end
end

---Ends those that last until `instant` at most, but never a `once`.
---@param context statewick.Context
---@param instant number
function timekeeper.end_cooldowns(context, instant)
    local ids, cooldowns = context.definition.ration_ids, context:edit_ongoing().cooldowns
    for position = 1, #ids do
        local ending = cooldowns[ids[position]]
        if ending and ending <= instant and ending ~= timekeeper.NEVER then
            cooldowns[ids[position]] = nil
        end
    end
end

---The next instant at which a cooldown ends or an `elapsed` comes due.
---@param context statewick.Context
---@param ongoing statewick.Ongoing
---@return number
function timekeeper.next_alarm(context, ongoing)
    local soonest, ids, active = timekeeper.NEVER, context.definition.ration_ids, context.active
    for position = 1, #ids do
        soonest = math.min(soonest, ongoing.cooldowns[ids[position]] or soonest)
    end
    for position = 1, #active do
        local since = ongoing.clocks[active[position]]
        for _, alarm in ipairs(since and active[position].alarms or NONE) do
            if since + alarm.at > context.now and lists.contains(active, alarm.source) then
                soonest = math.min(soonest, since + alarm.at)
            end
        end
    end
    return soonest
end

---Under stepped pacing, one that is due waits in the queue.
---@type fun(context: statewick.Context, transition: statewick.Transition): integer?
local function time_left(context, transition)
    local function is_its(envelope) return envelope.event == transition.timer end
    local waiting = lists.find(context.timers, is_its) or lists.find(context.queue, is_its)
    return waiting and math.max(0, waiting.due - context.now)
end

---Where the time stands of the active states that are wanted.
---@param context statewick.Context
---@param is_wanted fun(state: statewick.State): any
---@return statewick.PausedTime[]
function timekeeper.pause(context, is_wanted)
    return lists.map(lists.filter(context.active, is_wanted), function(state)
        local timers = lists.map(state.timers, function(transition)
            return { transition = transition, left = time_left(context, transition) }
        end)
        return { state = state, elapsed = context:elapsed(state), timers = timers }
    end)
end

---What a `resume` goes on from.
---@param context statewick.Context
---@param move statewick.Move
---@return table<statewick.State, statewick.PausedTime>
function timekeeper.times_to_resume(context, move)
    local times = {}
    for _, time in ipairs((move.targets --[[@as statewick.Memory]]).paused or NONE) do
        times[time.state] = time
    end
    for _, target in ipairs(move.targets) do
        local memory = target.is_history and context.memories[target.parent]
        for _, time in ipairs(memory and memory.paused or NONE) do
            -- A shallow history returns only to a child, even where a deep one beside it has kept more.
            if target.kind == "deep-history" or not target.parent:holds(time.state.parent) then
                times[time.state] = times[time.state] or time
            end
        end
    end
    return times
end

---@param context statewick.Context
---@param paused statewick.PausedTime
function timekeeper.resume_timers(context, paused)
    for _, transition in ipairs(paused.state.timers) do
        local timer = lists.find(paused.timers, function(each) return each.transition == transition end)
        if not timer then
            -- The chart has gained this timer since the save.
            timekeeper.start_timer(context, transition)
        elseif timer.left then
            schedule(context, transition, timer.left)
        end
    end
end

return timekeeper
