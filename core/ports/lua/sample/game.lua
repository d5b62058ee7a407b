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

local woodcutter = { distance = 40, is_walking = false, swings_left = 3 }

---@return integer
function woodcutter:distanceSquared()
    return self.distance * self.distance
end

function woodcutter:moveToTree()
    print("The woodcutter walks to the tree.")
    self.is_walking = true
end

function woodcutter:chopWood()
    print(("Chop, at %d ms."):format(self.task:time()))
    self.swings_left = self.swings_left - 1
    if self.swings_left == 0 then
        self.task:send("TREE_CHOPPED_DOWN")
    end
end

function woodcutter:update()
    if self.is_walking then
        self.distance = self.distance - 1
        if self.distance == 10 then
            self.is_walking = false
            self.task:send("ARRIVED_AT_TARGET")
        end
    end
    self.task:advance_seconds(FRAME_SECONDS)
    self.task:step()
end

local function fell_a_tree()
    woodcutter.task = assert(statewick.machine(load_chart("chop-wood.json"), woodcutter))
    woodcutter.task:start()
    woodcutter.task:send("TASK_STARTED")
    while woodcutter.task:status() == "running" do
        woodcutter:update()
    end
    print(("The task ends in %s."):format(woodcutter.task:status()))
end

talk_to_the_quest_giver()
fell_a_tree()
