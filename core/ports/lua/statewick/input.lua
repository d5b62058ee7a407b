-- Judges what the game gives a machine. Wrong input is a fault, and changes nothing.
local Event = require("statewick.event")
local quote = require("statewick.errors").quote
local values = require("statewick.values")

local input = {}

input.NOT_STARTED = "the machine has not started; call start first"

---@param scheduler statewick.Scheduler
---@param message string
---@return false
function input.refuse(scheduler, message)
    scheduler:tell_game(scheduler.context.report, message)
    scheduler:conclude()
    return false
end

---@param name any
---@param event? statewick.Event
---@return string
function input.complaint_about(name, event)
    if event then
        return ("the event %s is private; only the chart may send it"):format(quote(name))
    elseif Event.is_built_in(tostring(name)) then
        return ("the event %s is built in; only the machine makes it"):format(quote(name))
    end
    return ("unknown event %s; declare it in the chart"):format(quote(name))
end

---@param scheduler statewick.Scheduler
---@param name string
---@param value any
---@return integer|false index
---@return any value Clamped already.
function input.write_of(scheduler, name, value)
    local definition = scheduler.context.definition
    local index = definition.variable_positions[name] or scheduler.context.machine.chart:position_of_renamed(name)
    if not index then
        return input.refuse(scheduler, "unknown variable " .. quote(name))
    end
    local variable = definition.variables[index]
    local converted = values.convert(value, variable.type)
    if converted == nil then
        return input.refuse(scheduler, ("the variable %s is %s, not %s"):format(
            quote(name), values.WITH_ARTICLE[variable.type], values.describe_type(value)))
    end
    local wanted = values.wanted_instead(variable, converted)
    if wanted then
        return input.refuse(scheduler, ("the variable %s was given %s; give it %s"):format(
            quote(name), quote(converted), wanted))
    end
    return index, values.clamped(variable, converted)
end

return input
