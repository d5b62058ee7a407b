local errors = require("statewick.errors")
local lists = require("statewick.lists")
local selection = require("statewick.selection")
local write_frame = require("statewick.frame_source")

---A tick block, or a transition to try.
---@alias statewick.Stage {code?: statewick.Code, transition?: statewick.Transition}

---What a tick does while a leaf is the only active one.
---@class statewick.Frame
---@field stages statewick.Stage[] The blocks, the transitions on the tick, and then the eventless ones.
---@field has_blocks boolean
---@field compiled false|fun(context: statewick.Context): statewick.Transition? All the stages as one function.
local Frame = {}
Frame.__index = Frame

---@param definition statewick.Definition
---@param leaf statewick.State
---@return statewick.Frame|false frame False if other leaves are active too, or the leaf draws lots.
function Frame.new(definition, leaf)
    local stages, state = {}, leaf
    while state do
        if state.is_parallel or state.kind == "choice" then
            return false
        elseif state.tick then
            table.insert(stages, 1, { code = state.tick })
        end
        state = state.parent
    end
    local has_blocks = #stages > 0
    for _, event in ipairs({ definition.tick_event, definition.no_event }) do
        lists.append(stages, lists.map(event:collect_candidates(leaf), function(transition)
            return { code = transition.guard, transition = transition }
        end))
    end
    return setmetatable({ stages = stages, has_blocks = has_blocks, compiled = write_frame(definition, stages) }, Frame)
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
    if not self.compiled then
        return self:interpret(context, 1)
    end
    local succeeded, result = errors.protect(self.compiled, errors.trace, context)
    if succeeded then
        return result
    end
    -- A fault ends only its own stage.
    context:recover(result, self.stages[context.stage].code)
    return self:interpret(context, context.stage + 1)
end

return Frame
