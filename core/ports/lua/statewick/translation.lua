-- Puts the chart's text into the player's language, and then fills in each `{name}`.
local values = require("statewick.values")

---@type fun(value: any, value_type: string): string?
local function spelled(value, value_type)
    if type(value) == "table" or value_type == "float" or value_type == "agent" then
        return nil
    end
    return value_type == "int" and ("%d"):format(value) or tostring(value)
end

---@type fun(context: statewick.Context, name: string, prefixes: string[]): string?
local function placeholder(context, name, prefixes)
    local definition = context.definition
    for _, prefix in ipairs(prefixes) do
        local index, constant = definition.variable_positions[prefix .. name], definition.constant_named[prefix .. name]
        if index then
            return spelled(context.values[index], definition.variables[index].type)
        elseif constant then
            return spelled(constant.value, constant.type)
        end
    end
    return nil
end

---@param context statewick.Context
---@param text string
---@param prefixes string[] What to put before a name, in the order in which they are tried.
---@return string
return function(context, text, prefixes)
    local translation = text ~= "" and context.translator and context.translator(text)
    local template, added = type(translation) == "string" and translation ~= "" and translation or text, 0
    if context.recorder then
        context.recorder:translated(text, template)
    end
    local filled = template:gsub("{([^{}]*)}", function(name)
        local value = placeholder(context, name, prefixes)
        added = added + #(value or "")
        values.bound_string(added)
        return value
    end)
    values.bound_string(#filled)
    return filled
end
