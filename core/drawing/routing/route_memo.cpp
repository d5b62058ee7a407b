#include "core/drawing/routing/route_memo.h"

namespace statewick::inline drawings {
namespace {

/// 64 bits, so that two searches do not share one by chance.
class Fingerprint {
public:
    template <class... Values>
    explicit Fingerprint(const Values&... values) {
        (add(values), ...);
    }

    std::uint64_t value() const { return m_value; }

private:
    void add(int high, int low = 0) {
        m_value ^= std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
        m_value *= 0x9E37'79B9'7F4A'7C15;
        m_value ^= m_value >> 29;
    }
    void add(const Rect& rect) {
        add(rect.left, rect.top);
        add(rect.right, rect.bottom);
    }
    void add(const Gate& gate) {
        add(gate.span);
        add(Rect{static_cast<int>(gate.heading), gate.best, gate.cost, gate.pull});
    }
    void add(const Toll& toll) {
        add(toll.area);
        add(toll.on, toll.rate);
    }
    void add(const Wrapping& wrapping) {
        add(Rect{wrapping.width, wrapping.size.width, wrapping.size.height, 0});
    }
    template <class Value>
    void add(const std::vector<Value>& values) {
        add(static_cast<int>(values.size()));
        for (const Value& value : values) {
            add(value);
        }
    }

    std::uint64_t m_value = 1;
};

} // namespace

const Search& RouteMemo::recall(const RouteRequest& request, const LabelWish& wish, const LabelRoom& room,
                                const std::function<Search()>& search) {
    const std::uint64_t key =
        Fingerprint(request.window, request.starts, request.ends, request.tolls, request.columns,
                    request.rows, request.longestFair, wish.wrappings, int{wish.gathers}, int{wish.forks},
                    room.bounds, room.taken, room.yielding)
            .value();
    m_latest.insert(m_earlier.extract(key));
    const auto [entry, isNew] = m_latest.try_emplace(key);
    if (isNew) {
        entry->second = search();
    }
    return entry->second;
}

} // namespace statewick::inline drawings
