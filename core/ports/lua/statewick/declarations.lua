-- Checks the declarations of an export, and turns their values from JSON into the runtime's own.
local Event = require("statewick.event")
local demand = require("statewick.errors").demand
local json = require("statewick.json")
local lists = require("statewick.lists")
local values = require("statewick.values")

local declarations = {}

---@param holder table
---@param key string|integer
---@param declared {name: string, type: string}
local function adopt_value(holder, key, declared)
    if holder[key] ~= nil then
        holder[key] = values.from_json(holder[key], declared.type)
        demand(holder[key] ~= nil, "a value of %s does not have its declared type", declared.name)
    end
end

---@param fields statewick.Field[]
local function adopt_fields(fields)
    for _, field in ipairs(fields) do
        for _, key in ipairs({ "value", "min", "max" }) do
            adopt_value(field, key, field)
        end
        demand(field.type == "int" or field.type == "float" or (field.min == nil and field.max == nil),
            "%s is no number, but has a range", field.name)
    end
end

---@param items {name: string}[]
---@return table<string, integer>
function declarations.positions_of(items)
    local positions = {}
    for position, item in ipairs(items) do
        demand(not positions[item.name], "it declares %s twice", item.name)
        positions[item.name] = position
    end
    return positions
end

---@param export any
function declarations.adopt(export)
    adopt_fields(export.variables)
    adopt_fields(export.params)
    for _, constant in ipairs(export.constants) do
        if json.is_list(constant.value) then
            for position = 1, #constant.value do
                adopt_value(constant.value, position, constant)
            end
        else
            adopt_value(constant, "value", constant)
        end
    end
    declarations.positions_of(export.host)
    for _, routine in ipairs(export.host) do
        adopt_fields(routine.params)
        adopt_fields({ routine.returns })
    end
    local positions = declarations.positions_of(export.params)
    local function is_listed(param)
        return positions[param.name] and export.params[positions[param.name]].type == param.type
    end
    for _, event in ipairs(export.events) do
        adopt_fields(event.params)
        demand(not Event.is_built_in(event.name) and lists.all(event.params, is_listed),
            "the event %s does not agree with 'params'", event.name)
    end
end

return declarations
