#pragma once

#include "core/base/json.h"

namespace statewick {

/// Writes a JSON object with one element to a line, so that a change to one element is a one-line diff.
class JsonLines {
public:
    explicit JsonLines(JsonSpacing spacing = JsonSpacing::Spaced);

    void member(std::string_view key, const Json& value);
    void members(const Json::Object& members);
    void item(const Json& value);

    /// Starts a nested list, which takes item() until close().
    void openList(std::string_view key);
    void openObject(std::string_view key);
    /// An item that has the members of `head`, and then a list under `key`.
    void openItemWithList(const Json& head, std::string_view key);
    void close();

    template <class Items, class ToJson>
    void list(std::string_view key, const Items& items, ToJson toJson) {
        openList(key);
        for (const auto& each : items) {
            item(toJson(each));
        }
        close();
    }

    std::string finish();

private:
    void startLine();
    void writeKey(std::string_view key);
    void open(char bracket, const char* closing);

    JsonSpacing m_spacing;
    std::string m_text;
    std::vector<const char*> m_closings;
    bool m_isEmpty = true;
};

} // namespace statewick
