-- What a game may do, but no proof of its chart covers. Each gives a message once for a chart and a name.
local quote = require("statewick.errors").quote
local values = require("statewick.values")

local warnings = {}

---@type fun(warned: table<string, true>, name: string): boolean
local function is_first(warned, name)
    local is_new = not warned[name]
    warned[name] = true
    return is_new
end

---@type fun(finding: string, remedy: string): string
local function warning(finding, remedy)
    return ("%s, which no proof covers; %s in the chart"):format(finding, remedy)
end

---@param definition statewick.Definition
---@param variable statewick.Field
---@param has_started boolean
---@return string?
function warnings.about_set(definition, variable, has_started)
    local is_allowed = variable.input == true or (variable.input == "start" and not has_started)
    if is_allowed or not definition.marks_inputs or not is_first(definition.warned.variables, variable.name) then
        return nil
    elseif variable.input == "start" then
        return warning("the game set " .. quote(variable.name) .. " after the start", "make it an input at any time")
    end
    return warning("the game set " .. quote(variable.name), "make it an input")
end

---@param definition statewick.Definition
---@param event statewick.Event
---@param param statewick.Field
---@param value statewick.Value
---@return string?
function warnings.about_param(definition, event, param, value)
    if values.is_in_range(param, value) or not is_first(definition.warned.params, param.name) then
        return nil
    end
    return warning(("the param %s of %s was outside its range"):format(quote(param.name), quote(event.name)),
        "widen the range")
end

---@param definition statewick.Definition
---@param query statewick.Routine
---@param answer statewick.Value
---@return string?
function warnings.about_answer(definition, query, answer)
    if values.is_in_range(query.returns, answer) or not is_first(definition.warned.host, query.name) then
        return nil
    end
    return warning("the game answered " .. quote(query.name) .. " outside its range", "widen the range")
end

---@param definition statewick.Definition
---@param task statewick.Routine
---@return string?
function warnings.about_failure(definition, task)
    if task.canFail ~= false or not is_first(definition.warned.host, task.name) then
        return nil
    end
    return warning("the game failed the task " .. quote(task.name), "let it fail")
end

return warnings
