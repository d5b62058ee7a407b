// Most changes to the bytes of a JSON file only break its syntax. So most of ours change its tree instead.
#include "core/base/json_parser.h"
#include "core/base/text.h"

#include <algorithm>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace statewick::fuzz {
namespace {

class JsonMutator {
public:
    JsonMutator(const Json& root, unsigned seed) : m_root(root), m_random(seed) { collect(root, ""); }

    Json mutated() {
        m_victim = anyOf(m_parts);
        return copied(m_root);
    }

private:
    struct Part {
        const Json* value;
        /// Of the nearest object around it.
        std::string_view key;
    };

    template <class Items>
    typename Items::value_type anyOf(const Items& items) {
        return items[m_random() % items.size()];
    }

    void collect(const Json& json, std::string_view key) {
        m_parts.push_back({&json, key});
        for (const Json& item : json.items()) {
            collect(item, key);
        }
        for (const Json::Member& member : json.members()) {
            collect(member.value, member.key);
        }
    }

    Json copied(const Json& json) {
        if (&json == m_victim.value) {
            return changed(json);
        }
        Json::Array items;
        for (const Json& item : json.items()) {
            items.push_back(copied(item));
        }
        Json::Object members;
        for (const Json::Member& member : json.members()) {
            members.push_back({member.key, copied(member.value)});
        }
        if (json.isObject()) {
            return members;
        }
        return json.isArray() ? Json(items) : json;
    }

    Json changed(const Json& json) {
        if (m_random() % 3 == 0) {
            return *anyRelative().value;
        }
        if (json.isObject()) {
            const Part donor = anyOf(m_parts);
            Json::Object members = json.members();
            std::erase_if(members, [&](const Json::Member& member) { return member.key == donor.key; });
            return withOneMoreOrLess(members, Json::Member{std::string(donor.key), *donor.value});
        }
        if (json.isArray()) {
            return withOneMoreOrLess(json.items(),
                                     json.items().empty() ? *anyRelative().value : anyOf(json.items()));
        }
        if (json.isString()) {
            return changedText(json.text());
        }
        constexpr std::array edges{"-1",
                                   "-0.0",
                                   "0.5",
                                   "1e308",
                                   "5e-324",
                                   "2147483647",
                                   "-2147483648",
                                   "2147483648",
                                   "9007199254740992",
                                   "9223372036854775807"};
        const bool isSmall = m_random() % 2 == 0;
        const Json number = isSmall ? Json(static_cast<int>(m_random() % 16)) : Json::number(anyOf(edges));
        return json.isBool() ? Json(!json.isTrue()) : number;
    }

    /// Most likely of the victim's kind, and under the same key.
    Part anyRelative() {
        Part part = anyOf(m_parts);
        for (unsigned tries = m_random() % 64; tries > 0; --tries) {
            if (part.key == m_victim.key && part.value->kindName() == m_victim.value->kindName()) {
                break;
            }
            part = anyOf(m_parts);
        }
        return part;
    }

    template <class Item>
    Json withOneMoreOrLess(std::vector<Item> items, Item extra) {
        const auto place = items.begin() + m_random() % (items.size() + 1);
        if (place != items.end() && m_random() % 2 == 0) {
            items.erase(place);
        } else {
            items.insert(place, std::move(extra));
        }
        return items;
    }

    static std::string changedText(std::string text) {
        const std::size_t size = text.size();
        text.resize(size + 32);
        text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
        return text.substr(0, validUtf8Length(text));
    }

    const Json& m_root;
    std::minstd_rand m_random;
    std::vector<Part> m_parts;
    Part m_victim = {};
};

} // namespace
} // namespace statewick::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    using namespace statewick;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (seed % 4 != 0 && bytes.starts_with('{') && validUtf8Length(bytes) == size) {
        const Result<ParsedJson> json = parseJson(bytes);
        const std::string text = json ? toText(fuzz::JsonMutator(json->root, seed).mutated()) : "";
        if (!text.empty() && text.size() <= maxSize) {
            std::ranges::copy(text, data);
            return text.size();
        }
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}
