-- A tiny game. Run it in a folder that holds the exports quest-giver.json and chop-wood.json.
local statewick = require("statewick")

local FRAME_SECONDS = 1 / 60

---@param path string
---@return statewick.Chart
local function load_chart(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return assert(statewick.load(text))
end

local function talk_to_the_quest_giver()
    local chart = load_chart("quest-giver.json")
    local giver = assert(statewick.machine(chart, { say = function(_, text) print("Giver: " .. text) end }))
    giver:on_enter("ty", function(change) print(("You get %d gold."):format(chart:data(change.state).reward)) end)
    giver:start()
    for _, event in ipairs({ "query", "query", "query", "received", "query" }) do
        giver:send(event)
    end
end

local woodcutter = { distance = 40, swings_left = 3 }

---@return integer
function woodcutter:distanceSquared()
    return self.distance * self.distance
end

---A task that yields goes on after each advance, and succeeds when it returns.
function woodcutter:moveToTree()
    print("The woodcutter walks to the tree.")
    while self.distance > 10 do
        coroutine.yield()
        self.distance = self.distance - 1
    end
end

---@param swing statewick.Task
function woodcutter:chopWood(swing)
    print(("Chop, at %d ms."):format(self.machine:time()))
    swing:on_cancel(function() print("The axe is put away.") end)
    self.swing, self.frames_left = swing, 60
end

---The last blow fells the tree, and the chart then cancels the swing.
function woodcutter:land()
    self.swings_left = self.swings_left - 1
    if self.swings_left == 0 then
        self.machine:send("TREE_CHOPPED_DOWN")
    else
        self.swing:succeed()
    end
end

function woodcutter:update()
    if self.swing and self.swing:is_running() then
        self.frames_left = self.frames_left - 1
        if self.frames_left == 0 then
            self:land()
        end
    end
    self.machine:advance_seconds(FRAME_SECONDS)
    self.machine:step()
end

local function fell_a_tree()
    woodcutter.machine = assert(statewick.machine(load_chart("chop-wood.json"), woodcutter))
    woodcutter.machine:start()
    woodcutter.machine:send("TASK_STARTED")
    while woodcutter.machine:status() == "running" do
        woodcutter:update()
    end
    print(("The task ends in %s."):format(woodcutter.machine:status()))
end

talk_to_the_quest_giver()
fell_a_tree()
