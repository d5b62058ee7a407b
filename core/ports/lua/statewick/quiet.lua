-- Plays quiet frames: those in which nothing comes due, and no steady guard can have changed.
local Frame = require("statewick.frame")
local END_OF_TIME = require("statewick.formats").END_OF_TIME
local errors = require("statewick.errors")
local tasks = require("statewick.tasks")
local timekeeper = require("statewick.timekeeper")
local wind_if_due = require("statewick.tape").wind_if_due

local protect, trace = errors.protect, errors.trace

local quiet = {}

---The milliseconds that a quiet frame may last. One look here checks a length, and makes it an integer.
---@type table<any, integer>
quiet.LENGTHS = {}
for length = 1, 1000 do
    quiet.LENGTHS[length] = length
end

---No frame ends before this, but it shows that nothing has stirred the machine.
local NO_TIME = 1

---@param context statewick.Context
---@return number instant
---@return statewick.Stages|false
local function outlook_of(context)
    local period, timer, ongoing = context.definition.tick_every, context.timers[1], context.ongoing
    local ending = timer and math.min(timer.due, END_OF_TIME) or END_OF_TIME
    if context.status == "not started" or (ongoing and tasks.any_has_yielded(ongoing.tasks)) then
        return NO_TIME, false
    elseif context.status ~= "running" then
        return ending, false
    elseif ongoing then
        ending = math.min(ending, timekeeper.next_alarm(context, ongoing))
    end
    if period > 0 then
        return math.min(ending, context.now - context.now % period + period), false
    end
    local frame = Frame.of(context)
    if not frame or context.overrides or (frame.steady and frame.steady(context)) then
        return NO_TIME, false
    end
    return ending, frame:polled_for(context)
end

---Works out until when the frames of a machine with nothing left to do are quiet, and what they run.
---@param context statewick.Context
function quiet.begin(context)
    if context.recorder then
        context.recorder:settle()
    end
    context.quiet_until, context.quiet_stages = outlook_of(context)
    if context.quiet_stages then
        context.event, context.sender = context.definition.tick_event, false
    end
end

---@param context statewick.Context
---@param length integer
function quiet.play(context, length)
    local stages = context.quiet_stages
    context.now = context.now + length
    if stages then
        context.is_in_call, context.tick_length = true, length
        local succeeded, result = protect(stages, trace, context)
        if result or not succeeded or context.quiet_until == 0 or context.has_subscribers then
            context.scheduler:end_frame(succeeded, result)
            return
        end
        context.is_in_call = false
    end
    if context.tape then
        wind_if_due(context.tape)
    end
end

return quiet
