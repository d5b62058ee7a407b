-- Picks the transitions that an event takes.
local EntryPlan = require("statewick.entry_plan")
local INT_MAX = require("statewick.values").INT_MAX
local hooks = require("statewick.hooks")
local lists = require("statewick.lists")

---@type fun(context: statewick.Context, state: statewick.State): statewick.State?
local function stack_around(context, state)
    while state and not context.stacks[state] do
        state = state.parent
    end
    return state
end

---@type fun(context: statewick.Context, states: statewick.State[]): integer
local function count_active(context, states)
    local count = 0
    for position = 1, #states do
        count = count + (lists.contains(context.active, states[position]) and 1 or 0)
    end
    return count
end

---@type fun(context: statewick.Context, transition: statewick.Transition): boolean
local function meets_conditions(context, transition)
    if transition.is_rationed and context.ongoing and context.ongoing.cooldowns[transition.id] then
        return false
    end
    if count_active(context, transition.except) > 0
        or (transition.spares_its_targets and count_active(context, transition.targets) == #transition.targets) then
        return false
    end
    return not transition.pop or stack_around(context, transition.source) ~= nil
end

---@type fun(context: statewick.Context, transition: statewick.Transition): boolean?
local function is_enabled(context, transition)
    if transition.has_conditions and not meets_conditions(context, transition) then
        return false
    end
    return not transition.guard or context:run(transition.guard)
end

---@type fun(context: statewick.Context, transition: statewick.Transition): statewick.Move
local function move_from_memory(context, transition)
    local stack = stack_around(context, transition.source)
    local records = transition.pop and context.stacks[stack]
    local targets = records and records[#records] or transition.targets
    local domain = transition:domain_for(EntryPlan.new(context.memories):effective(targets))
    return { transition = transition, targets = targets, domain = domain, stack = stack }
end

---@type fun(context: statewick.Context, transition: statewick.Transition): boolean
local function choose(context, transition)
    local chosen = context.chosen
    chosen[#chosen + 1] = transition.move or move_from_memory(context, transition)
    return true
end

---Its guard is evaluated once, however many leaves reach it.
---@type fun(context: statewick.Context, transition: statewick.Transition): any
local function try_shared(context, transition)
    if lists.contains(context.judged, transition) then
        return lists.find(context.chosen, function(move) return move.transition == transition end)
    end
    table.insert(context.judged, transition)
    return is_enabled(context, transition) and choose(context, transition)
end

---@type fun(context: statewick.Context, candidates: statewick.Transition[]): any
local function draw_among(context, candidates)
    local weighted = lists.filter(candidates, function(transition) return transition.weight end)
    local shares, total = {}, 0
    for _, transition in ipairs(weighted) do
        local weight = is_enabled(context, transition) and context:run(transition.weight) or 0
        if weight > 0 then
            total = math.min(total + weight, INT_MAX)
            shares[#shares + 1] = { transition = transition, up_to = total }
        end
    end
    local draw = { run = function() return context:draw(1, total) end, key = "weight", owner = weighted[1] }
    local drawn = total > 0 and context:run(draw)
    local winner = drawn and lists.find(shares, function(share) return share.up_to >= drawn end)
    return winner and choose(context, winner.transition)
end

---@type fun(context: statewick.Context, candidates: statewick.Transition[])
local function select_among(context, candidates)
    for position = 1, #candidates do
        local transition = candidates[position]
        local found
        if transition.weight then
            found = (position == 1 or not candidates[position - 1].weight) and draw_among(context, candidates)
        elseif transition.source.holds_parallel then
            found = try_shared(context, transition)
        else
            found = is_enabled(context, transition) and choose(context, transition)
        end
        if found then
            return
        end
    end
end

---@type fun(context: statewick.Context, move: statewick.Move): boolean
local function is_vetoed(context, move)
    local domain = move.domain
    if not domain or move.transition.force then
        return false
    end
    local left = lists.filter(context.active, function(state) return domain:holds(state) end)
    for position = #left, 1, -1 do
        local leave_if = left[position].leave_if
        if leave_if and not context:run(leave_if) then
            return true
        end
    end
    local ends = hooks.ends_of(context, move)
    for position = #left, 1, -1 do
        if not hooks.allow_leaving(context, left[position], ends) then
            return true
        end
    end
    return false
end

---@type fun(context: statewick.Context)
local function drop_vetoed(context)
    lists.remove_if(context.chosen, function(move) return is_vetoed(context, move) end)
end

---@type fun(first: statewick.Move, second: statewick.Move): boolean?
local function conflict(first, second)
    local a, b = first.domain, second.domain
    return a and b and (a:is_or_holds(b) or b:holds(a))
end

---Of two moves that would leave the same state the earlier wins, unless the later starts inside its source.
---@type fun(chosen: statewick.Move[])
local function resolve_conflicts(chosen)
    local kept = 1
    for later = 2, #chosen do
        local move, loses = chosen[later], nil
        for earlier = 1, kept do
            local rival = chosen[earlier]
            loses = loses or conflict(rival, move) and not rival.transition.source:holds(move.transition.source)
        end
        if not loses then
            local survivors = 0
            for earlier = 1, kept do
                if not conflict(chosen[earlier], move) then
                    survivors = survivors + 1
                    chosen[survivors] = chosen[earlier]
                end
            end
            kept = survivors + 1
            chosen[kept] = move
        end
    end
    lists.truncate(chosen, kept)
end

---@type fun(context: statewick.Context): boolean
local function sift(context)
    local chosen = context.chosen
    if context.definition.has_leave_if or context.listeners.leave[1] then
        drop_vetoed(context)
    end
    if chosen[2] then
        resolve_conflicts(chosen)
    end
    return chosen[1] ~= nil
end

---@type fun(context: statewick.Context, event: statewick.Event)
local function select_in_every_leaf(context, event)
    local active = context.active
    if context.judged[1] then
        lists.truncate(context.judged, 0)
    end
    for position = 2, #active do
        local state = active[position]
        if state.is_leaf then
            local candidates = event.candidates[state] or event:collect_candidates(state)
            if candidates[1] then
                select_among(context, candidates)
            end
        end
    end
end

---@type fun(chosen: statewick.Move[])
local function forget_chosen(chosen)
    if chosen[2] then
        lists.truncate(chosen, 1)
    end
    chosen[1] = nil
end

local selection = { is_enabled = is_enabled, meets_conditions = meets_conditions }

---Fills `context.chosen`, and returns whether it holds any.
---@param context statewick.Context
---@param event statewick.Event
---@return boolean
function selection.select(context, event)
    local active, chosen = context.active, context.chosen
    if chosen[1] then
        forget_chosen(chosen)
    end
    if event.transition then
        if is_enabled(context, event.transition) then
            choose(context, event.transition)
        end
    elseif active[1].holds_parallel then
        select_in_every_leaf(context, event)
    elseif active[#active].is_leaf then
        local leaf = active[#active]
        select_among(context, event.candidates[leaf] or event:collect_candidates(leaf))
    end
    return chosen[1] ~= nil and sift(context)
end

---The same for one transition that is known to be enabled.
---@param context statewick.Context
---@param transition statewick.Transition
---@return boolean
function selection.select_only(context, transition)
    forget_chosen(context.chosen)
    return choose(context, transition) and sift(context)
end

return selection
