-- Checks the declarations and variants of an export, and turns their values from JSON into the runtime's own.
local Event = require("statewick.event")
local demand = require("statewick.errors").demand
local json = require("statewick.json")
local lists = require("statewick.lists")
local values = require("statewick.values")

---@alias statewick.Constant {name: string, type: string, value: any}

---A function of the host.
---@class statewick.Routine
---@field name string
---@field index integer Its place among them.
---@field query_number integer Its place among the queries, if it is one.
---@field params statewick.Field[]
---@field returns statewick.Field Nil unless it is a query.
---@field task? boolean
---@field canFail? boolean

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

---@param holder {value: any} It holds one value, or a list.
---@param declared {name: string, type: string}
local function adopt_values(holder, declared)
    if json.is_list(holder.value) then
        for position = 1, #holder.value do
            adopt_value(holder.value, position, declared)
        end
    else
        adopt_value(holder, "value", declared)
    end
end

---@type fun(export: any, declared: any)
local function link_enum(export, declared)
    if declared.enum then
        declared.enumeration = export.enums[declared.enum + 1]
        demand(declared.enumeration and declared.type == "string", "%s has an enum that it cannot have", declared.name)
    end
end

---@type fun(export: any, alarms: any[])
local function check_alarms(export, alarms)
    for _, alarm in ipairs(alarms) do
        demand(math.max(alarm.source, alarm.state) < #export.states, "it refers to a state that it does not have")
    end
end

---@type fun(export: any, variant: any)
local function adopt_variant(export, variant)
    for _, list in ipairs({ "constants", "variables" }) do
        for _, override in ipairs(variant[list]) do
            local declared = export[list][override.index + 1]
            demand(declared and json.is_list(override.value) == json.is_list(declared.value),
                "the variant %s has a value that fits nothing", variant.name)
            adopt_values(override, declared)
        end
    end
    check_alarms(export, variant.alarms)
end

---@type fun(export: any, fields: statewick.Field[])
local function adopt_fields(export, fields)
    for _, field in ipairs(fields) do
        link_enum(export, field)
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
    for _, list in ipairs({ "enums", "alarms", "variants" }) do
        export[list] = export[list] or lists.NONE
    end
    for _, enumeration in ipairs(export.enums) do
        demand(#enumeration.values > 0, "the enum %s has no values", enumeration.name)
    end
    adopt_fields(export, export.variables)
    adopt_fields(export, export.params)
    for _, constant in ipairs(export.constants) do
        adopt_values(constant, constant)
        link_enum(export, constant)
    end
    check_alarms(export, export.alarms)
    declarations.positions_of(export.variants)
    for _, variant in ipairs(export.variants) do
        adopt_variant(export, variant)
    end
    declarations.positions_of(export.host)
    export.query_count = 0
    for index, routine in ipairs(export.host) do
        export.query_count = export.query_count + (routine.returns and 1 or 0)
        routine.index, routine.query_number = index, export.query_count
        adopt_fields(export, routine.params)
        adopt_fields(export, { routine.returns })
    end
    local positions = declarations.positions_of(export.params)
    local function is_listed(param)
        return positions[param.name] and export.params[positions[param.name]].type == param.type
    end
    for _, event in ipairs(export.events) do
        adopt_fields(export, event.params)
        demand(not Event.is_built_in(event.name) and lists.all(event.params, is_listed),
            "the event %s does not agree with 'params'", event.name)
    end
end

---@type fun(original: table): table
local function copy_of(original)
    local copy = {}
    for key, value in pairs(original) do
        copy[key] = value
    end
    return copy
end

---An adopted export, with a variant's values.
---@param export any
---@param variant any
---@return any
function declarations.in_variant(export, variant)
    local changed = copy_of(export)
    changed.alarms = variant.alarms
    for _, list in ipairs({ "constants", "variables" }) do
        changed[list] = copy_of(export[list])
        for _, override in ipairs(variant[list]) do
            local declared = copy_of(export[list][override.index + 1])
            declared.value, changed[list][override.index + 1] = override.value, declared
        end
    end
    return changed
end

return declarations
