local luajit = require("statewick.luajit")

local lists = {}

---Shared, so nothing may be added to it.
lists.NONE = {}

-- Lua 5.2 moved it.
lists.unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---An empty list that takes four items before it has to grow.
---@return any[]
function lists.short()
    local nothing = nil
    return { nothing, nothing, nothing, nothing }
end

---@generic Item
---@param list Item[]
---@param item Item
---@return boolean
function lists.contains(list, item)
    for position = 1, #list do
        if list[position] == item then
            return true
        end
    end
    return false
end

---@generic Item
---@param list Item[]
---@param matches fun(item: Item): any
---@return Item? item
---@return integer? position
function lists.find(list, matches)
    for position = 1, #list do
        if matches(list[position]) then
            return list[position], position
        end
    end
    return nil
end

---@generic Item
---@param list Item[]
---@param holds fun(item: Item): any
---@return boolean
function lists.all(list, holds)
    for position = 1, #list do
        if not holds(list[position]) then
            return false
        end
    end
    return true
end

---@generic Item
---@param list Item[]
---@param keeps fun(item: Item): any
---@return Item[]
function lists.filter(list, keeps)
    local kept = {}
    for position = 1, #list do
        if keeps(list[position]) then
            kept[#kept + 1] = list[position]
        end
    end
    return kept
end

---@generic Item, Result
---@param list Item[]
---@param convert fun(item: Item, position: integer): Result
---@return Result[]
function lists.map(list, convert)
    local converted = {}
    for position = 1, #list do
        converted[position] = convert(list[position], position)
    end
    return converted
end

---The first of each that repeats.
---@generic Item
---@param list Item[]
---@return Item[]
function lists.distinct(list)
    local seen = {}
    return lists.filter(list, function(item)
        local is_first = not seen[item]
        seen[item] = true
        return is_first
    end)
end

---"calm, angry", for messages.
---@param list {name: string}[]
---@return string
function lists.names_of(list)
    return table.concat(lists.map(list, function(item) return item.name end), ", ")
end

---Appends a stretch of `items`, by default all of them, and returns `list`.
---@generic Item
---@param list Item[]
---@param items Item[]
---@param first? integer
---@param last? integer
---@return Item[]
function lists.append(list, items, first, last)
    for position = first or 1, last or #items do
        list[#list + 1] = items[position]
    end
    return list
end

---@param list any[]
---@param length integer
function lists.truncate(list, length)
    for position = #list, length + 1, -1 do
        list[position] = nil
    end
end

---Makes `list` hold just these items.
---@generic Item
---@param list Item[]
---@param items Item[]
function lists.copy(list, items)
    for position = 1, #items do
        list[position] = items[position]
    end
    lists.truncate(list, #items)
end

---@param map table
function lists.clear(map)
    for key in pairs(map) do
        map[key] = nil
    end
end
luajit.interpret(lists.clear)

---@generic Item
---@param list Item[]
---@return Item
function lists.take_first(list)
    local first = list[1]
    if list[2] then
        return table.remove(list, 1)
    end
    list[1] = nil
    return first
end

---@generic Item
---@param list Item[]
---@param matches fun(item: Item): any
function lists.remove_if(list, matches)
    local kept = 0
    for position = 1, #list do
        if not matches(list[position]) then
            kept = kept + 1
            list[kept] = list[position]
        end
    end
    lists.truncate(list, kept)
end

return lists
