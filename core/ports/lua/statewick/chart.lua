local Definition = require("statewick.definition")
local declarations = require("statewick.declarations")
local formats = require("statewick.formats")
local lists = require("statewick.lists")
local quote = require("statewick.errors").quote

---What a chart and its variants share.
---@class statewick.Family
---@field export any Only its variants, if there are none.
---@field built table<string, statewick.Chart> Each is built when first asked for, as a game may use few of many.

---A loaded export, which any number of machines share.
---@class statewick.Chart
---@field id string
---@field name string
---@field definition statewick.Definition
---@field family statewick.Family
---@field references table<string, statewick.State> Full paths, and the tails that have been asked for.
local Chart = {}
Chart.__index = Chart

---@type fun(definition: statewick.Definition, family: statewick.Family): statewick.Chart
local function chart_of(definition, family)
    local chart = {
        id = definition.id, name = definition.name, definition = definition, family = family, references = {},
    }
    for index = #definition.states, 2, -1 do
        chart.references[definition.states[index].path] = definition.states[index]
    end
    return setmetatable(chart, Chart)
end

---@param text string
---@return statewick.Chart
function Chart.new(text)
    local export = formats.read(text, "export")
    declarations.adopt(export)
    local family = { export = #export.variants > 0 and export or { variants = lists.NONE }, built = {} }
    return chart_of(Definition.new(export, { variables = {}, params = {}, host = {} }), family)
end

---The same chart with a variant's values.
---@param name string
---@return statewick.Chart? chart
---@return string? message
function Chart:variant(name)
    local built, export = self.family.built, self.family.export
    if not built[name] then
        local variant = lists.find(export.variants, function(each) return each.name == name end)
        if not variant then
            return nil, ("unknown variant %s; %s"):format(quote(name),
                #export.variants > 0 and "name one of " .. lists.names_of(export.variants) or "the chart has none")
        end
        local definition = Definition.new(declarations.in_variant(export, variant), self.definition.warned)
        built[name] = chart_of(definition, self.family)
    end
    return built[name]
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

---@param reference string A full path, or a tail that fits one state.
---@return statewick.State
function Chart:state_called(reference)
    if not self.references[reference] then
        local tail = "/" .. tostring(reference)
        local found = lists.filter(self.definition.states, function(state) return state.path:sub(-#tail) == tail end)
        if #found == 0 then
            error("unknown state " .. quote(reference), 3)
        elseif #found > 1 then
            error(("%s fits both %s and %s; give more of its path"):format(
                quote(reference), quote(found[1].path), quote(found[2].path)), 3)
        end
        self.references[reference] = found[1]
    end
    return self.references[reference]
end

return Chart
