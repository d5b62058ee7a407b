local json = require("statewick.json")
local lists = require("statewick.lists")
local values = require("statewick.values")

---@class statewick.SavedField: statewick.Field
---@field valueId? string

---Finds what a save's ids and names mean in a chart that may have been edited since.
---@class statewick.SaveMatcher
---@field definition statewick.Definition
---@field save any
local SaveMatcher = {}
SaveMatcher.__index = SaveMatcher

---@type fun(id?: string, name: any): any
local function identity(id, name)
    return id ~= "" and id or name
end

---@type fun(former_ids?: string[], id?: string): boolean
local function was_known_as(former_ids, id)
    return lists.contains(former_ids or lists.NONE, id)
end

---The event, param or enum value with the saved identity, or else the one with the saved name.
---@param items {id?: string, name: string}[]
---@param id? string
---@param name any
---@return any item
---@return integer? position
function SaveMatcher.find_renamed(items, id, name)
    local item, position = lists.find(items, function(each)
        return identity(each.id, each.name) == identity(id, name)
    end)
    if item then
        return item, position
    end
    return lists.find(items, function(each) return each.name == name end)
end

---@param saved statewick.Field
---@param wanted statewick.Field
---@return boolean
function SaveMatcher.converts(saved, wanted)
    return saved.type == wanted.type or (saved.type == "int" and wanted.type == "float")
end

---The saved value, under its new name if it is an enum's. Nil if the field cannot hold it.
---@param saved statewick.SavedField
---@param field statewick.Field
---@return any
function SaveMatcher.value_for(saved, field)
    if not SaveMatcher.converts(saved, field) then
        return nil
    elseif field.enumeration then
        local item = SaveMatcher.find_renamed(field.enumeration.values, saved.valueId, saved.value)
        return item and item.name
    end
    return values.convert(saved.value, field.type)
end

---@param definition statewick.Definition
---@param save any
---@return statewick.SaveMatcher
function SaveMatcher.new(definition, save)
    return setmetatable({ definition = definition, save = save }, SaveMatcher)
end

---The path that a state had when it was saved.
---@param id? string
---@return string?
function SaveMatcher:path(id)
    local path = json.is_object(self.save.paths) and self.save.paths[id]
    return type(path) == "string" and path or nil
end

---@param id? string
---@return statewick.State?
function SaveMatcher:state(id)
    if not id or id == "" then
        return self.definition.states[1]
    end
    -- Of several states that were given one id, the path tells which the save means.
    return self.definition.state_with_id[id] or lists.find(self.definition.states, function(state)
        return state.parent and was_known_as(state.former_ids, id) and state.path == self:path(id)
    end)
end

---@param saved statewick.Field
---@return integer? position
function SaveMatcher:variable(saved)
    local variables, position = self.definition.variables, self.definition.variable_positions[saved.name]
    local namesake = variables[position]
    if (saved.id or "") == ""
        or (namesake and (namesake.id == saved.id or was_known_as(namesake.formerIds, saved.id))) then
        return position
    end
    return (select(2, lists.find(variables, function(variable) return variable.id == saved.id end)))
end

---@param source statewick.State
---@param id string
---@return statewick.Transition?
function SaveMatcher:timer(source, id)
    local former = lists.filter(source.timers, function(each) return was_known_as(each.former_ids, id) end)
    -- Format 1 gave a repeated id to the first that had it.
    local is_clear = #former == 1 or self.save.statewickSave == 1
    return lists.find(source.timers, function(each) return each.id == id end) or is_clear and former[1] or nil
end

return SaveMatcher
