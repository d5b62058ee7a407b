-- The five types. On Lua 5.3 and later an int is always an integer, and a float never is.
local errors = require("statewick.errors")
local json = require("statewick.json")
local lists = require("statewick.lists")

local quote = errors.quote
local INT_MAX, INT_MIN = 2147483647, -2147483648
local STRING_BYTES = 1048576

---An agent is its name, and nobody is false.
---@alias statewick.Value boolean|number|string
---@alias statewick.Values table<string, statewick.Value>

---@alias statewick.Enumeration {name: string, values: {name: string, id?: string}[]}

---A variable, a param, or what a query returns.
---@class statewick.Field
---@field name string
---@field type string
---@field id? string
---@field value? statewick.Value
---@field min? number
---@field max? number
---@field formerIds? string[] What an earlier save may know it by.
---@field enumeration? statewick.Enumeration
---@field input? true|"start"

local values = {}

values.INT_MAX, values.INT_MIN = INT_MAX, INT_MIN
values.TYPES = { "bool", "int", "float", "string", "agent" }
values.ZERO = { bool = false, int = 0, float = 0.0, string = "", agent = false }
values.WITH_ARTICLE = { bool = "a bool", int = "an int", float = "a float", string = "a string", agent = "an agent" }

---Adding 0 turns LuaJIT's -0 into 0.
---@param whole number
---@return number
function values.saturate(whole)
    return whole > INT_MAX and INT_MAX or whole < INT_MIN and INT_MIN or whole + 0
end

---@param value any
---@param least number
---@param most number
---@return integer? whole Nil unless it is a whole number in the range.
function values.whole(value, least, most)
    if type(value) == "number" and value >= least and value <= most and math.floor(value) == value then
        return math.floor(value)
    end
    return nil
end

---@param value any
---@param wanted string A type.
---@return any converted Nil unless it suits the type.
function values.convert(value, wanted)
    if wanted == "int" then
        return values.whole(value, values.INT_MIN, values.INT_MAX)
    elseif wanted == "float" then
        return type(value) == "number" and value * 1.0 or nil
    elseif type(value) == (wanted == "bool" and "boolean" or "string") or (wanted == "agent" and value == false) then
        return value
    end
    return nil
end

---@param value any
---@param wanted string
---@return any converted
function values.from_json(value, wanted)
    if wanted == "agent" and type(value) ~= "string" then
        if value == json.null then
            return false
        end
        return nil
    end
    return values.convert(value, wanted)
end

---"an int" and so on, for what the game gave.
---@param value any
---@return string
function values.describe_type(value)
    local found = lists.find(values.TYPES, function(each) return values.convert(value, each) ~= nil end)
    return values.WITH_ARTICLE[found] or (value == nil and "nothing" or "a " .. type(value))
end

---As a chart would spell it.
---@param value statewick.Value
---@param value_type string
---@return string
function values.literal(value, value_type)
    if value_type == "agent" and not value then
        return "nobody"
    end
    return json.encode(value) .. (value_type == "float" and value % 1 == 0 and ".0" or "")
end

---@param field statewick.Field
---@param value any
---@return any
function values.clamped(field, value)
    local is_nan = value ~= value
    if field.min and (value < field.min or is_nan) then
        return field.min
    elseif field.max and (value > field.max or is_nan) then
        return field.max
    end
    return value
end

---@param field statewick.Field
---@return statewick.Value
function values.initial_of(field)
    return values.clamped(field, field.value or values.ZERO[field.type])
end

---@param field statewick.Field
---@param value statewick.Value
---@return boolean
function values.is_in_range(field, value)
    return not (field.min or field.max) or values.clamped(field, value) == value
end

---"one of calm, angry" if the field has an enum that lacks the value.
---@param field statewick.Field
---@param value any
---@return string?
function values.wanted_instead(field, value)
    if not field.enumeration then
        return nil
    end
    local items = field.enumeration.values
    for position = 1, #items do
        if items[position].name == value then
            return nil
        end
    end
    return "one of " .. lists.names_of(items)
end

---Fails if a string may not be so long.
---@param bytes integer
function values.bound_string(bytes)
    if bytes > STRING_BYTES then
        errors.fail("a string grew past the limit of 1 MiB")
    end
end

---@param fields statewick.Field[]
---@param in_order statewick.Value[]
---@return statewick.Values
function values.by_name(fields, in_order)
    local named = {}
    for position, field in ipairs(fields) do
        named[field.name] = in_order[position]
    end
    return named
end

---@param event statewick.Event
---@param given statewick.Values
---@param arranged statewick.Value[] Gets the params in their declared order.
---@return string? complaint
function values.arrange_params(event, given, arranged)
    for name in pairs(given) do
        if not event.positions[name] then
            return ("the event %s has no param %s"):format(quote(event.name), quote(name))
        end
    end
    for position = 1, #event.params do
        local param = event.params[position]
        local value = given[param.name]
        if value == nil then
            arranged[position] = param.value
        else
            arranged[position] = values.convert(value, param.type)
        end
        if arranged[position] == nil then
            local finding = value == nil and "is missing" or "was given " .. values.describe_type(value)
            return ("the param %s of %s %s; give it %s"):format(
                quote(param.name), quote(event.name), finding, values.WITH_ARTICLE[param.type])
        end
    end
    for position = 1, event.has_enums and #event.params or 0 do
        local wanted = values.wanted_instead(event.params[position], arranged[position])
        if wanted then
            return ("the param %s of %s was given %s; give it %s"):format(
                quote(event.params[position].name), quote(event.name), quote(arranged[position]), wanted)
        end
    end
    return nil
end

---@param fields statewick.Field[]
---@param in_order statewick.Value[]
---@return boolean
function values.are_in_range(fields, in_order)
    for position = 1, #fields do
        if not values.is_in_range(fields[position], in_order[position]) then
            return false
        end
    end
    return true
end

return values
