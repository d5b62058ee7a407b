local errors = require("statewick.errors")
local lists = require("statewick.lists")
local selection = require("statewick.selection")
local steadiness = require("statewick.steadiness")
local write_stages = require("statewick.frame_source")

---A tick block, or a transition to try.
---@alias statewick.Stage {position: integer, code?: statewick.Code, transition?: statewick.Transition}

---Runs some stages, and gives the first transition that is enabled. It leaves its place in `context.stage`.
---@alias statewick.Stages fun(context: statewick.Context): statewick.Transition?

---What a tick does while a leaf is the only active one.
---@class statewick.Frame
---@field stages statewick.Stage[] The blocks, the transitions on the tick, and then the eventless ones.
---@field has_blocks boolean
---@field steady statewick.Stages|false The transitions whose guards are steady, which can be tried at any time.
---@field polled statewick.Stages|false The other stages. False if there are none.
---@field recorded statewick.Stages|false The same, for a machine that is recorded.
local Frame = {}
Frame.__index = Frame

---Stands in where no source can be loaded.
---@type fun(stages: statewick.Stage[]): statewick.Stages
local function in_turn(stages)
    return function(context)
        for each = 1, #stages do
            local code, transition = stages[each].code, stages[each].transition
            context.stage = stages[each].position
            local may_run = not transition or selection.meets_conditions(context, transition)
            if may_run and (not code or code.run(context)) and transition then
                return transition
            end
        end
        return nil
    end
end

---@param definition statewick.Definition
---@param leaf statewick.State
---@return statewick.Frame|false frame False if other leaves are active too, or the leaf draws lots.
function Frame.new(definition, leaf)
    local blocks, state = {}, leaf
    while state do
        if state.is_parallel or state.kind == "choice" then
            return false
        elseif state.tick then
            table.insert(blocks, 1, state.tick)
        end
        state = state.parent
    end
    local stages = lists.map(blocks, function(block, position) return { position = position, code = block } end)
    local steady, polled, is_steady = {}, lists.append({}, stages), steadiness(definition, blocks)
    for _, event in ipairs({ definition.tick_event, definition.no_event }) do
        for _, transition in ipairs(event:collect_candidates(leaf)) do
            stages[#stages + 1] = { position = #stages + 1, code = transition.guard, transition = transition }
            table.insert(is_steady(transition.guard) and steady or polled, stages[#stages])
        end
    end
    local function joined(some, is_recorded)
        return #some > 0 and (write_stages(definition, leaf, some, is_recorded) or in_turn(some))
    end
    return setmetatable({
        stages = stages, has_blocks = #blocks > 0, steady = joined(steady, false), polled = joined(polled, false),
        recorded = joined(polled, true),
    }, Frame)
end

---That of a running machine.
---@param context statewick.Context
---@return statewick.Frame|false
function Frame.of(context)
    local leaf = context.active[#context.active]
    if leaf.frame == nil then
        leaf.frame = Frame.new(context.definition, leaf)
    end
    return leaf.frame
end

---@param context statewick.Context
---@return statewick.Stages|false
function Frame:polled_for(context)
    return context.tape and self.recorded or self.polled
end

---@param context statewick.Context
---@param first integer
---@return statewick.Transition?
function Frame:interpret(context, first)
    for position = first, #self.stages do
        local stage = self.stages[position]
        if not stage.transition then
            context:run(stage.code)
        elseif selection.is_enabled(context, stage.transition) then
            return stage.transition
        end
    end
    return nil
end

---Runs the blocks, and finds the first transition that is enabled.
---@param context statewick.Context
---@return statewick.Transition?
function Frame:play(context)
    local polled = self:polled_for(context)
    if context.overrides or (self.steady and self.steady(context)) then
        return self:interpret(context, 1)
    elseif not polled then
        return nil
    end
    return self:found_by(context, errors.protect(polled, errors.trace, context))
end

---Takes what came of a protected call of the polled stages. A fault ends only its own stage.
---@param context statewick.Context
---@param succeeded boolean
---@param result any
---@return statewick.Transition?
function Frame:found_by(context, succeeded, result)
    if succeeded then
        return result
    end
    local stage = context.stage
    context:recover(result, self.stages[stage].code)
    return self:interpret(context, stage + 1)
end

return Frame
