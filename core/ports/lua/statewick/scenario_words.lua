-- How a scenario spells names, values and what is true of a machine.
local json = require("statewick.json")
local lists = require("statewick.lists")
local mended = require("statewick.unicode").mended

local words = {}

local WORD = "^[A-Za-z_][A-Za-z0-9_]*$"
---Every control character but a tab and a line feed, which alone have escapes.
local UNWRITABLE = "[%z\1-\8\11-\31]"
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }
---No literal gives it, but this product does.
local INFINITY = "1e308 * 10.0"

---@param value any
---@return boolean
function words.can_be_written(value)
    return type(value) ~= "string" or (not value:find(UNWRITABLE) and mended(value) == value)
end

---@param text string
---@return string
function words.quoted(text)
    return '"' .. mended(text):gsub(UNWRITABLE, " "):gsub('["\\\n\t]', ESCAPES) .. '"'
end

---@param name string
---@return string
function words.name(name)
    return name:find(WORD) and name or words.quoted(name)
end

---@type fun(number: number): string
local function written_float(number)
    if number ~= number then
        return INFINITY .. " * 0.0"
    end
    local sign, size = (number < 0 or 1 / number < 0) and "-" or "", math.abs(number)
    local digits = size == math.huge and INFINITY or json.encode(size)
    return sign .. digits .. (digits:find("[.e]") and "" or ".0")
end

---@param value any
---@param value_type string
---@return string
function words.value(value, value_type)
    if type(value) == "string" then
        return words.quoted(value)
    elseif value_type == "float" then
        return written_float(value)
    elseif value_type == "int" then
        return ("%d"):format(value)
    end
    return value_type == "agent" and "nobody" or tostring(value)
end

---@param event statewick.Event
---@param params statewick.Value[]
---@param sender? string|false
---@return string
function words.send_line(event, params, sender)
    local given = lists.map(event.params, function(param, position)
        return param.name .. ": " .. words.value(params[position], param.type)
    end)
    return "send " .. words.name(event.name) .. (#given > 0 and "(" .. table.concat(given, ", ") .. ")" or "")
        .. (sender and " from " .. words.quoted(sender) or "")
end

---@param verb "set"|"setup"
---@param variable statewick.Field
---@param value statewick.Value
---@return string
function words.write_line(verb, variable, value)
    return verb .. " " .. words.name(variable.name) .. " = " .. words.value(value, variable.type)
end

---@param query statewick.Routine
---@param answer statewick.Value
---@return string
function words.stub_line(query, answer)
    return "stub " .. query.name .. " = " .. words.value(answer, query.returns.type)
end

---@param milliseconds integer
---@return string
function words.wait_line(milliseconds)
    return ("wait %.0fms"):format(math.abs(milliseconds))
end

---@param active statewick.State[] Only the leaves count.
---@return string
function words.states_line(active)
    local line = ""
    for position = 1, #active do
        local state = active[position]
        if state.is_leaf then
            state.expectation = state.expectation or ("expect in(%s)"):format(words.quoted(state.path))
            line = line == "" and state.expectation or line .. " &&" .. state.expectation:sub(#"expect" + 1)
        end
    end
    return line
end

---The lines that expect the present states and variables. None before the start, which they would bring about.
---@param context statewick.Context
---@return string[]
function words.expectations(context)
    if context.status == "not started" then
        return {}
    end
    local lines = { words.states_line(context.active) }
    for index, variable in ipairs(context.definition.variables) do
        local name, value = variable.name, context.values[index]
        -- NaN equals nothing.
        if value == value and words.can_be_written(value) then
            local subject = name:find(WORD) and name .. " == " or words.quoted(name) .. " = "
            lines[#lines + 1] = "expect " .. subject .. words.value(value, variable.type)
        end
    end
    return lines
end

return words
