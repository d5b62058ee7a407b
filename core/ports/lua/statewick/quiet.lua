-- Plays quiet frames: those in which nothing comes due, and no steady guard can have changed.
local Frame = require("statewick.frame")
local END_OF_TIME = require("statewick.formats").END_OF_TIME
local errors = require("statewick.errors")
local tasks = require("statewick.tasks")
local timekeeper = require("statewick.timekeeper")

local protect, trace = errors.protect, errors.trace

local quiet = {}

---The milliseconds that a quiet frame may last. One look here checks a length, and makes it an integer.
---@type table<any, integer>
quiet.LENGTHS = {}
for length = 1, 1000 do
    quiet.LENGTHS[length] = length
end

---Works out until when the frames of a machine at rest are quiet, and what they run.
---@param context statewick.Context
function quiet.begin(context)
    local period, timer, ongoing = context.definition.tick_every, context.timers[1], context.ongoing
    local ending = timer and math.min(timer.due, END_OF_TIME) or END_OF_TIME
    ---@type statewick.Stages|false
    local stages = false
    if context.status == "not started" or (ongoing and tasks.any_has_yielded(ongoing.tasks)) then
        return
    elseif context.status == "running" then
        if period > 0 then
            ending = math.min(ending, context.now - context.now % period + period)
        else
            local frame = Frame.of(context)
            if not frame or context.overrides or (frame.steady and frame.steady(context)) then
                return
            end
            stages = frame:polled_for(context)
            context.event, context.sender = context.definition.tick_event, false
        end
        if ongoing then
            ending = math.min(ending, timekeeper.next_alarm(context, ongoing))
        end
    end
    context.quiet_until, context.quiet_stages = ending, stages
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
        else
            context.is_in_call = false
        end
    end
end

return quiet
