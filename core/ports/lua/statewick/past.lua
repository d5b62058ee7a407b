-- Remembers the names of a chart's earlier versions, which the game's code goes on using after a reload.
local State = require("statewick.state")
local declarations = require("statewick.declarations")
local values = require("statewick.values")

---Of the versions that had a name, the latest says what it means. It keeps none of them alive.
---@class statewick.Past
---@field state_ids table<string, string> By every path and tail that has meant one state.
---@field stand_ins table<string, statewick.State> By id, what takes a state's place while it is gone. It is in no tree.
---@field variable_ids table<string, string>
---@field declared_values table<string, table<string, statewick.Value>> By id, and then by variant.
local Past = {}
Past.__index = Past

---@type fun(variable: statewick.Field): string
local function identity_of(variable)
    return variable.id ~= "" and variable.id or variable.name
end

---@return statewick.Past
function Past.new()
    return setmetatable({ state_ids = {}, stand_ins = {}, variable_ids = {}, declared_values = {} }, Past)
end

---@param states statewick.State[]
function Past:remember_states(states)
    -- False for a tail that fits several.
    local meanings = {}
    for _, state in ipairs(states) do
        for position in state.path:gmatch("/()") do
            local tail = state.path:sub(position --[[@as integer]])
            meanings[tail] = meanings[tail] == nil and state
        end
    end
    for index = #states, 2, -1 do
        local state = states[index]
        local stand_in = State.new({ id = state.id, data = state.data }, 0)
        stand_in.path, stand_in.is_gone = state.path, true
        meanings[state.path], self.stand_ins[state.id] = state, stand_in
    end
    for name, state in pairs(meanings) do
        self.state_ids[name] = state and state.id or self.state_ids[name]
    end
end

---@param variables statewick.Field[]
---@param export any What the variants are built from.
function Past:remember_variables(variables, export)
    for _, variable in ipairs(variables) do
        self.variable_ids[variable.name] = identity_of(variable)
        self.declared_values[identity_of(variable)] = { [""] = values.initial_of(variable) }
    end
    for _, variant in ipairs(export.variants) do
        for _, variable in ipairs(declarations.in_variant(export, variant).variables) do
            self.declared_values[identity_of(variable)][variant.name] = values.initial_of(variable)
        end
    end
end

---@param name string
---@param variables statewick.Field[]
---@return integer?
function Past:variable_position(name, variables)
    for position, variable in ipairs(variables) do
        if identity_of(variable) == self.variable_ids[name] then
            return position
        end
    end
    return nil
end

---@param name string
---@param variant string
---@return statewick.Value?
function Past:declared_value(name, variant)
    local declared = self.declared_values[self.variable_ids[name]]
    return declared and declared[declared[variant] ~= nil and variant or ""]
end

return Past
