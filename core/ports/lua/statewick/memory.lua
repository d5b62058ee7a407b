-- Keeps histories and push-down stacks.
local lists = require("statewick.lists")
local timekeeper = require("statewick.timekeeper")

local memory = {}

memory.MOST_RECORDS = 32

---Notes what is active in each parent of a history that is about to be left.
---@param context statewick.Context
---@param domain? statewick.State
function memory.remember(context, domain)
    for _, owner in ipairs(context.active) do
        if owner.has_history and domain and domain:holds(owner) then
            local function is_kept(state)
                return state.parent == owner or (owner.has_deep_history and owner:holds(state))
            end
            ---@type statewick.Memory
            local kept = lists.filter(context.active, is_kept)
            if owner.is_resumable then
                kept.paused = timekeeper.pause(context, function(state)
                    return is_kept(state) or (domain:holds(state) and state:is_or_holds(owner))
                end)
            end
            context.memories[owner] = kept
        end
    end
end

---@param context statewick.Context
---@param transition statewick.Transition
---@param domain statewick.State
local function push(context, transition, domain)
    local owner = domain
    while owner.parent and not owner.is_region do
        owner = owner.parent
    end
    local records = context.stacks[owner] or {}
    context.stacks[owner] = records
    ---@type statewick.Memory
    local record = lists.filter(context.active, function(each) return each.is_leaf and domain:holds(each) end)
    if context.definition.has_resuming_pops then
        record.paused = timekeeper.pause(context, function(state) return domain:holds(state) end)
    end
    table.insert(records, record)
    if #records > memory.MOST_RECORDS then
        table.remove(records, 1)
        context:fault("the push-down stack is full at 32 records, so the oldest was dropped, in "
            .. transition:describe())
    end
end

---@param context statewick.Context
function memory.update_stacks(context)
    local stacks = context.stacks
    for _, move in ipairs(context.chosen) do
        local records = move.transition.pop and stacks[move.stack]
        if records then
            records[#records] = nil
            stacks[move.stack] = #records > 0 and records or nil
        end
    end
    for _, move in ipairs(context.chosen) do
        if move.stack and move.transition.forget then
            stacks[move.stack] = nil
        end
    end
    for _, move in ipairs(context.chosen) do
        if move.domain and move.transition.push then
            push(context, move.transition, move.domain)
        end
    end
end

return memory
