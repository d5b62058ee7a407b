local Frame = require("statewick.frame")
local envelopes = require("statewick.envelopes")
local lists = require("statewick.lists")
local microstep = require("statewick.microstep")
local quiet = require("statewick.quiet")
local selection = require("statewick.selection")
local tapes = require("statewick.tape")
local tasks = require("statewick.tasks")
local timekeeper = require("statewick.timekeeper")

local INT_MAX = require("statewick.values").INT_MAX
local RUNAWAY = 10000
---From this count on, what happens is noted, so that a runaway can name its loop.
local NEAR_RUNAWAY = RUNAWAY - 100
local NAMES_SHOWN = 8

---Decides what a machine does next: eventless transitions, raised events, the queue, timers, an alarm, a tick,
---or the clock.
---@class statewick.Scheduler
---@field context statewick.Context
---@field has_chosen boolean Whether `context.chosen` waits to be taken.
---@field is_settling boolean
---@field is_advancing boolean
---@field is_tick_due boolean
---@field is_alarm_due boolean
---@field is_quiet_due boolean Whether it has yet to work out how long its frames will be quiet.
---@field is_notifying boolean
---@field has_news boolean Whether subscribers have yet to hear.
---@field deferred_writes {index: integer, value: statewick.Value}[]
---@field deferred_calls {begin: function, argument: any, resumes_a_task?: boolean}[]
---@field advance_until integer
---@field advance_length integer
---@field microsteps integer
---@field events_at_this_instant integer
---@field deferred_calls_made integer
---@field loop string[]
local Scheduler = {}
Scheduler.__index = Scheduler

---@param context statewick.Context
---@return statewick.Scheduler
function Scheduler.new(context)
    context.scheduler = setmetatable({
        context = context, is_settling = false, is_advancing = false, is_tick_due = false,
        is_notifying = false, has_news = false, deferred_writes = {}, deferred_calls = {}, advance_until = 0,
        advance_length = 0, microsteps = 0, events_at_this_instant = 0, deferred_calls_made = 0, loop = lists.NONE,
        is_alarm_due = false, has_chosen = false, is_quiet_due = false,
    }, Scheduler)
    return context.scheduler
end

function Scheduler:begin_call()
    local context = self.context
    -- A machine that only takes events has no frames.
    context.is_in_call, context.quiet_until, self.is_quiet_due = true, 0, context.now > 0
    self.microsteps, self.events_at_this_instant, self.deferred_calls_made = 0, 0, 0
end

function Scheduler:come_to_rest()
    repeat
        local has_proceeded = self:proceed()
    until not has_proceeded
    self.context.is_in_call = false
end

---Ends a call of the game's, unless that was made inside another: tells subscribers, and raises what waits.
function Scheduler:conclude()
    local context = self.context
    if context.is_in_call then
        return
    end
    if self.has_news and not self.is_notifying then
        if context.has_subscribers then
            self:notify()
        end
        self.has_news = false
    end
    if context.thrown then
        context:rethrow()
    end
end

---Inside another call it waits, and gives nil.
---@param begin fun(scheduler: statewick.Scheduler, argument: any): any
---@param argument? any
---@return any
function Scheduler:call(begin, argument)
    if self.context.is_in_call then
        table.insert(self.deferred_calls, { begin = begin, argument = argument })
        self.context:stir()
        return nil
    end
    self:begin_call()
    local result = begin(self, argument)
    self:come_to_rest()
    self:conclude()
    return result
end

---Queues an external event, or handles it. Conclude afterwards.
---@param event statewick.Event
---@param params statewick.Value[] They are copied.
---@param sender string|false
---@return boolean? accepted Nil if it waits in the queue.
function Scheduler:post(event, params, sender)
    local context = self.context
    if context.is_in_call or context.definition.is_stepped then
        context:enqueue(envelopes.holding(event, sender, params))
        return nil
    end
    for position = 1, #event.params do
        context.params[position] = params[position]
    end
    self:begin_call()
    local accepted = self:begin_macrostep(event, sender) and self:offer(event)
    if accepted then
        self:take_chosen()
    elseif self.is_settling then
        self:settle()
    end
    self:come_to_rest()
    return accepted
end

---What the game does in answer is queued, as from any other callback. Conclude afterwards.
---@param tell fun(context: statewick.Context, message: string)
---@param message string
function Scheduler:tell_game(tell, message)
    if self.context.recorder then
        self.context.recorder:input(false)
    end
    if self.context.is_in_call or self.context.status ~= "running" then
        tell(self.context, message)
    else
        self:begin_call()
        tell(self.context, message)
        self:come_to_rest()
    end
end

---@param message? string
function Scheduler:warn(message)
    if message then
        self:tell_game(self.context.warn, message)
    end
end

---Cancels the tasks and forgets the run, with whatever the game asks for on hearing of that.
function Scheduler:reset()
    self.context.is_in_call = true
    tasks.cancel_all(self.context)
    self.context.is_in_call = false
    lists.truncate(self.deferred_writes, 0)
    lists.truncate(self.deferred_calls, 0)
    self.context:reset()
end

function Scheduler:begin_start()
    self.has_news, self.is_settling = true, true
    microstep.enter_initial_states(self.context)
end

---Sets going what a save has left to do. Only inside a call.
---@param unfinished statewick.State[] Their tasks start.
---@param new_timers statewick.Transition[]
function Scheduler:take_up(unfinished, new_timers)
    local context = self.context
    self.has_news = true
    if context.status == "running" then
        for _, state in ipairs(unfinished) do
            tasks.start(context, state)
        end
        timekeeper.start_timers(context, new_timers)
        self.is_settling = microstep.complete_configuration(context)
    end
end

---Returns false if the event was one too many.
---@param event statewick.Event
---@param sender string|false
---@return boolean
function Scheduler:begin_macrostep(event, sender)
    local context, count = self.context, self.events_at_this_instant + 1
    context.event, context.sender = event, sender
    self.events_at_this_instant = count
    if count > NEAR_RUNAWAY then
        local name = event.transition and event.transition:label() or event.name
        if self:stops_loop(count, "events at one instant", name) then
            return false
        end
    end
    self.microsteps, self.is_settling = 0, true
    return true
end

---Takes a microstep if the event enables any transition.
---@param event statewick.Event
---@return boolean
function Scheduler:offer(event)
    local context = self.context
    if context.recorder and event.kind == "named" then
        context.recorder:passed("events", event.name)
    end
    return selection.select(context, event) and self:admit_chosen()
end

---Has the microstep taken next, unless it is one too many. In a turn of its own, LuaJIT compiles a transition once,
---and not once for each thing that leads to it.
---@return boolean
function Scheduler:admit_chosen()
    local context = self.context
    self.microsteps = self.microsteps + 1
    if self.microsteps > NEAR_RUNAWAY then
        local source = context.chosen[1].transition.source
        if self:stops_loop(self.microsteps, "microsteps for one event", source.parent and source.path or "*") then
            return false
        end
    end
    self.has_news, self.has_chosen = true, true
    return true
end

function Scheduler:take_chosen()
    local context = self.context
    microstep.take_chosen(context)
    self.has_chosen, self.is_settling = false, context.definition.has_eventless or context.raised[1] ~= nil
end

---@param envelope statewick.Envelope
---@return boolean accepted
function Scheduler:deliver(envelope)
    local context = self.context
    local event = context:open(envelope)
    return self:begin_macrostep(event, context.sender) and self:offer(event)
end

---@return boolean accepted
function Scheduler:handle_queued()
    return #self.context.queue > 0 and self:deliver(lists.take_first(self.context.queue))
end

---Takes over a quiet frame in which something has happened, from the end of its stages.
---@param succeeded boolean
---@param result any
function Scheduler:end_frame(succeeded, result)
    local context = self.context
    local frame = Frame.of(context) --[[@as statewick.Frame]]
    self.has_news = self.has_news or frame.has_blocks
    if result or not succeeded or context.quiet_until == 0 then
        self:begin_call()
        self:begin_macrostep(context.definition.tick_event, false)
        self:take_found(frame:found_by(context, succeeded, result))
        self:come_to_rest()
    elseif context.tape then
        tapes.wind_if_due(context.tape)
    end
    context.is_in_call = false
    self:conclude()
end

---@param milliseconds integer
function Scheduler:begin_advance(milliseconds)
    self.is_advancing = true
    self.advance_until = self.context.now + milliseconds
    self.advance_length = math.min(milliseconds, INT_MAX)
    local ongoing = self.context.ongoing
    if ongoing then
        self:defer_continuations(ongoing.tasks, milliseconds)
    end
end

---Once the time has passed, the tasks that have yielded go on. Each is a call of its own, so that one whose state
---was left for another's outcome does not.
---@param running statewick.Task[]
---@param milliseconds integer
function Scheduler:defer_continuations(running, milliseconds)
    for position = #running, 1, -1 do
        local continuation = tasks.continuation_of(running[position])
        if continuation then
            local call = { begin = continuation, argument = milliseconds, resumes_a_task = true }
            table.insert(self.deferred_calls, 1, call)
        end
    end
end

function Scheduler:settle()
    local context = self.context
    local definition = context.definition
    if not (definition.has_eventless and context.status == "running" and self:offer(definition.no_event)) then
        self:take_raised()
    end
end

function Scheduler:take_raised()
    local context = self.context
    if not context.raised[1] then
        self.is_settling = false
        return
    end
    self:offer(context:open(lists.take_first(context.raised)))
end

---Does the one most urgent thing, and returns whether there was any.
---@return boolean
function Scheduler:proceed()
    local context = self.context
    if self.has_chosen then
        self:take_chosen()
    elseif self.is_settling then
        self:settle()
    elseif self.deferred_writes[1] then
        local write = table.remove(self.deferred_writes, 1)
        context.values[write.index] = write.value
    elseif context.queue[1] and not context.definition.is_stepped then
        self:handle_queued()
    elseif context.timers[1] and context.timers[1].due <= context.now then
        self:release(lists.take_first(context.timers))
    elseif self.is_alarm_due then
        self:sound_alarm()
    elseif self.is_tick_due then
        self:tick()
    elseif self.is_advancing then
        self:move_clock()
    elseif self.deferred_calls[1] then
        self:make_deferred_call()
    elseif self.is_quiet_due then
        self.is_quiet_due = false
        quiet.begin(context)
    else
        return false
    end
    return true
end

---@param envelope statewick.Envelope
function Scheduler:release(envelope)
    local transition = envelope.event.transition
    if transition and transition.repeats then
        self:release_repeating(envelope, transition)
    elseif envelope.recipient ~= nil then
        self.context:mail(envelope)
    elseif self.context.definition.is_stepped then
        self.context:enqueue(envelope)
    else
        self:deliver(envelope)
    end
end

---It starts again before its transition is tried, so that leaving the source stops it.
---@param envelope statewick.Envelope
---@param transition statewick.Transition
function Scheduler:release_repeating(envelope, transition)
    local context = self.context
    if context.definition.is_stepped then
        context.event, context.sender = envelope.event, envelope.sender
        context:enqueue(envelope)
        timekeeper.start_timer(context, transition)
    elseif self:begin_macrostep(context:open(envelope), context.sender) then
        timekeeper.start_timer(context, transition)
        self:offer(transition.timer)
    end
end

---Has the eventless transitions tried.
function Scheduler:sound_alarm()
    self.is_alarm_due = false
    if self.context.status == "running" then
        self:begin_macrostep(self.context.definition.no_event, false)
    end
end

---Moves to the next instant at which something happens.
function Scheduler:move_clock()
    local context = self.context
    local period, instant = context.definition.tick_every, self.advance_until
    if context.timers[1] then
        instant = math.min(instant, context.timers[1].due)
    end
    if period > 0 and context.status == "running" then
        instant = math.min(instant, context.now - context.now % period + period)
    end
    if context.ongoing and context.status == "running" then
        local alarm = timekeeper.next_alarm(context, context.ongoing)
        if alarm <= instant then
            self.is_alarm_due, instant = true, math.floor(alarm)
            timekeeper.end_cooldowns(context, instant)
        end
    end
    local moves = instant > context.now
    if moves then
        self.events_at_this_instant = 0
    end
    context.now = instant
    self.is_advancing = instant < self.advance_until
    if period > 0 then
        self.is_tick_due = moves and instant % period == 0
    else
        self.is_tick_due = not self.is_advancing and instant > 0
    end
end

function Scheduler:tick()
    local context, definition = self.context, self.context.definition
    self.is_tick_due = false
    if context.status ~= "running" or not self:begin_macrostep(definition.tick_event, false) then
        return
    end
    context.tick_length = definition.tick_every > 0 and definition.tick_every or self.advance_length
    local frame = Frame.of(context)
    if frame then
        self.has_news = self.has_news or frame.has_blocks
        self:take_found(frame:play(context))
    else
        self:tick_every_state()
    end
end

---@param found? statewick.Transition The first of a frame's that is enabled.
function Scheduler:take_found(found)
    local context = self.context
    -- After a veto on the tick, the eventless transitions still have their turn.
    if not (found and (selection.select_only(context, found) and self:admit_chosen() or found.triggers[1])) then
        self:take_raised()
    end
end

function Scheduler:tick_every_state()
    local context = self.context
    for _, state in ipairs(context.active) do
        if state.tick then
            self.has_news = true
            context:run(state.tick)
        end
    end
    self:offer(context.definition.tick_event)
end

function Scheduler:make_deferred_call()
    local call = table.remove(self.deferred_calls, 1)
    self.deferred_calls_made = self.deferred_calls_made + 1
    if self.deferred_calls_made > RUNAWAY then
        self:stop_runaway("the game's callbacks made more than 10,000 calls on the machine within one call")
    else
        call.begin(self, call.argument)
    end
end

---What a subscriber does to the machine is news for another round.
function Scheduler:notify()
    local context, rounds = self.context, 0
    self.is_notifying = true
    while self.has_news and rounds < RUNAWAY do
        self.has_news, rounds = false, rounds + 1
        for _, listener in ipairs(context.listeners.rest) do
            -- An error that waits must not come out of a call that the subscriber makes.
            local earlier = context.thrown
            context.thrown = false
            context:call_back(listener)
            context.thrown = earlier or context.thrown
        end
    end
    if self.has_news then
        context:report("runaway: subscribers changed the machine more than 10,000 times within one call")
    end
    self.is_notifying = false
end

---@param count integer
---@param what string
---@param name string
---@return boolean
function Scheduler:stops_loop(count, what, name)
    if count == NEAR_RUNAWAY + 1 then
        self.loop = {}
    end
    if #self.loop < NAMES_SHOWN and not lists.contains(self.loop, name) then
        table.insert(self.loop, name)
    end
    if count > RUNAWAY then
        self:stop_runaway(("more than 10,000 %s, in the loop %s"):format(what, table.concat(self.loop, " → ")))
    end
    return count > RUNAWAY
end

---@param finding string
function Scheduler:stop_runaway(finding)
    local context = self.context
    -- The game hears first, so that whatever it sends in answer is dropped too.
    context:fault("runaway: " .. finding)
    self.is_settling, self.events_at_this_instant, self.deferred_calls = false, 0, {}
    context.raised, context.queue = {}, {}
    lists.remove_if(context.timers, function(timer) return timer.due <= context.now end)
end

return Scheduler
