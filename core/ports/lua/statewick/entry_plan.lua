local lists = require("statewick.lists")

---Works out which states a transition enters, in document order.
---@class statewick.EntryPlan
---@field states statewick.State[]
---@field uses_history boolean
---@field memories table<statewick.State, statewick.Memory>
local EntryPlan = {}
EntryPlan.__index = EntryPlan

---@param memories table<statewick.State, statewick.Memory>
---@return statewick.EntryPlan
function EntryPlan.new(memories)
    return setmetatable({ states = {}, uses_history = false, memories = memories }, EntryPlan)
end

---Replaces each history by what it stands for.
---@param targets statewick.State[]
---@return statewick.State[]
function EntryPlan:effective(targets)
    local found = {}
    for _, target in ipairs(targets) do
        if target.is_history then
            self.uses_history = true
            local remembered = lists.filter(self.memories[target.parent] or lists.NONE, function(state)
                return target.kind == "deep-history" and state.is_leaf
                    or target.kind == "history" and state.parent == target.parent
            end)
            lists.append(found, #remembered > 0 and remembered or self:effective(target.initial))
        else
            found[#found + 1] = target
        end
    end
    return found
end

---Adds what is entered below a state; with no targets, its initial states.
---@param state statewick.State
---@param targets statewick.State[]
---@return statewick.EntryPlan self
function EntryPlan:descend(state, targets)
    local wanted = self:effective(#targets > 0 and targets or state.initial)
    for _, child in ipairs(state.children) do
        if child.is_region or (not state.is_parallel and child:is_or_holds(wanted[1])) then
            self.states[#self.states + 1] = child
            self:descend(child, lists.filter(wanted, function(target) return child:holds(target) end))
        end
    end
    return self
end

return EntryPlan
