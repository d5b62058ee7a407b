local Definition = require("statewick.definition")
local Past = require("statewick.past")
local census = require("statewick.census")
local declarations = require("statewick.declarations")
local errors = require("statewick.errors")
local formats = require("statewick.formats")
local lists = require("statewick.lists")
local luajit = require("statewick.luajit")
local reloading = require("statewick.reloading")

local quote = errors.quote

---What a chart and its variants share.
---@class statewick.Family
---@field base statewick.Chart
---@field text string
---@field past statewick.Past
---@field export any Only its variants, if there are none.
---@field built table<string, statewick.Chart> Each is built when first asked for, as a game may use few of many.

---A loaded export, which any number of machines share.
---@class statewick.Chart
---@field id string
---@field name string
---@field variant_name string Empty unless it is a variant.
---@field definition statewick.Definition
---@field family statewick.Family
---@field references table<string, statewick.State> Full paths, and the tails that have been asked for.
local Chart = {}
Chart.__index = Chart

---@type fun(chart: statewick.Chart, definition: statewick.Definition)
local function define(chart, definition)
    chart.id, chart.name, chart.definition, chart.references = definition.id, definition.name, definition, {}
    for index = #definition.states, 2, -1 do
        chart.references[definition.states[index].path] = definition.states[index]
    end
end

---@type fun(definition: statewick.Definition, family: statewick.Family, variant_name: string): statewick.Chart
local function chart_of(definition, family, variant_name)
    local chart = setmetatable({ family = family, variant_name = variant_name }, Chart)
    define(chart, definition)
    return chart
end

---@param text string
---@return statewick.Definition
---@return any export What its variants are built from.
local function read(text)
    local export = formats.read(text, "export")
    declarations.adopt(export)
    local definition = Definition.new(export, { variables = {}, params = {}, host = {} })
    return definition, #export.variants > 0 and export or { variants = lists.NONE }
end

---@type fun(export: any, name: string, base: statewick.Definition): statewick.Definition
local function variant_of(export, name, base)
    local variant = lists.find(export.variants, function(each) return each.name == name end)
    if not variant then
        errors.fail("unknown variant %s; %s", quote(name),
            #export.variants > 0 and "name one of " .. lists.names_of(export.variants) or "the chart has none")
    end
    return Definition.new(declarations.in_variant(export, variant), base.warned)
end

---@param text string
---@return statewick.Chart
function Chart.new(text)
    local definition, export = read(text)
    local family = { text = text, export = export, built = {}, past = Past.new() }
    family.base = chart_of(definition, family, "")
    return family.base
end

---The same chart with a variant's values.
---@param name string
---@return statewick.Chart? chart
---@return string? message
function Chart:variant(name)
    local family = self.family
    if not family.built[name] then
        local definition, message = errors.attempt(variant_of, family.export, name, self.definition)
        if not definition then
            return nil, message
        end
        family.built[name] = chart_of(definition, family, name)
    end
    return family.built[name]
end

---@type fun(family: statewick.Family, text: string): string[]
local function reload(family, text)
    local base, newer, export = family.base, read(text)
    if newer.id ~= base.id then
        errors.fail("this is an export of another chart, %s with the id %s, and not of %s with the id %s; "
            .. "load it as a new chart", quote(newer.name), quote(newer.id), quote(base.name), quote(base.id))
    end
    local definitions = { [base] = newer }
    for name, chart in pairs(family.built) do
        definitions[chart] = variant_of(export, name, newer)
    end
    local contexts = census.contexts(function(context) return context.machine.chart.family == family end)
    for _, context in ipairs(contexts) do
        reloading.demand_movable(context, newer)
    end
    family.past:remember_states(base.definition.states)
    family.past:remember_variables(base.definition.variables, family.export)
    family.text, family.export = text, export
    for chart, definition in pairs(definitions) do
        define(chart, definition)
    end
    local losses = reloading.move_to_their_charts(contexts)
    luajit.forget_compiled_code()
    return losses
end

---Moves the chart, its variants and all their machines to a newer export. If that fails, nothing changes.
---@param text string
---@return string[]? losses What it had to drop, as sentences.
---@return string? message
function Chart:reload(text)
    return errors.attempt(reload, self.family, text)
end

---@param name string
---@return any value A list is a copy.
function Chart:constant(name)
    local value = (self.definition.constant_named[name] or error("unknown constant " .. quote(name), 2)).value
    return type(value) == "table" and lists.append({}, value) or value
end

---@param state string
---@return any
function Chart:data(state)
    return self:state_called(state).data
end

---@param reference string A full path, or a tail that fits one state, now or in an earlier version.
---@return statewick.State
function Chart:state_called(reference)
    if not self.references[reference] then
        local tail = "/" .. tostring(reference)
        local found = lists.filter(self.definition.states, function(state) return state.path:sub(-#tail) == tail end)
        local meant = #found == 1 and found[1] or self:state_or_stand_in(self.family.past.state_ids[reference])
        if not meant and #found == 0 then
            error("unknown state " .. quote(reference), 3)
        elseif not meant then
            error(("%s fits both %s and %s; give more of its path"):format(
                quote(reference), quote(found[1].path), quote(found[2].path)), 3)
        end
        self.references[reference] = meant
    end
    return self.references[reference]
end

---@param id? string
---@return statewick.State?
function Chart:state_or_stand_in(id)
    return self.definition.state_with_id[id] or self.family.past.stand_ins[id]
end

---@param name string What an earlier version called it.
---@return integer?
function Chart:position_of_renamed(name)
    return self.family.past:variable_position(name, self.definition.variables)
end

return Chart
