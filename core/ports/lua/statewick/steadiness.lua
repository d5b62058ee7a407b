-- Finds the guards of a frame that are steady: once false, they stay so until something else happens to the machine.
local json = require("statewick.json")

---The operations that call nothing, read nothing but their operands or the active states, and cannot fault.
local INERT = {
    lit = true, const = true, count = true, ["in"] = true, ["not"] = true, ["and"] = true, ["or"] = true, eq = true,
    ne = true, lt = true, le = true, gt = true, ge = true, cond = true, neg = true, abs = true, add = true, sub = true,
    mul = true, min = true, max = true, float = true, int = true, round = true,
}

---Whether every node holds, with those of the named guards and actions that the tree uses.
---@param definition statewick.Definition
---@param tree any
---@param holds fun(node: any[]): any
---@param seen table<table, true>
---@return boolean
local function all_nodes(definition, tree, holds, seen)
    if not json.is_list(tree) or seen[tree] then
        return true
    end
    seen[tree] = true
    if tree[1] == "guard" then
        return all_nodes(definition, definition.guards[tree[3] + 1].code.tree, holds, seen)
    elseif tree[1] == "action" then
        return all_nodes(definition, definition.actions[tree[2] + 1].code.tree, holds, seen)
    end
    for position = 2, #tree do
        if not all_nodes(definition, tree[position], holds, seen) then
            return false
        end
    end
    return holds(tree) == true
end

---@param definition statewick.Definition
---@param blocks statewick.Code[] The frame's tick blocks.
---@return fun(guard?: statewick.Code): boolean is_steady
return function(definition, blocks)
    local is_written = {}
    local function note_write(node)
        if node[1] == "assign" then
            is_written[node[2]] = true
        end
        return true
    end
    local function is_steady(node)
        -- Joining strings faults when they grow too long.
        return node[1] == "var" and not is_written[node[3]]
            or INERT[node[1]] and not (node[1] == "add" and node[2] == "string")
    end
    for _, block in ipairs(blocks) do
        all_nodes(definition, block.tree, note_write, {})
    end
    return function(guard) return not guard or all_nodes(definition, guard.tree, is_steady, {}) end
end
