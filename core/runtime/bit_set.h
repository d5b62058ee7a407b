#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace statewick {

/// A fixed number of bits that can be walked in either direction.
class BitSet {
public:
    explicit BitSet(int size = 0) : m_words(static_cast<std::size_t>(size) / 64 + 1) {}

    bool test(int bit) const { return ((m_words[bit >> 6] >> (bit & 63)) & 1) != 0; }
    void set(int bit) { m_words[bit >> 6] |= std::uint64_t{1} << (bit & 63); }
    void reset(int bit) { m_words[bit >> 6] &= ~(std::uint64_t{1} << (bit & 63)); }

    /// The first set bit in [from, end), or else something not below `end`. With `mask`, set in both.
    int next(int from, int end, const BitSet* mask = nullptr) const {
        for (; from < end; from = (from | 63) + 1) {
            const std::uint64_t word =
                m_words[from >> 6] & (mask ? mask->m_words[from >> 6] : ~std::uint64_t{0});
            if (const std::uint64_t rest = word >> (from & 63)) {
                return from + std::countr_zero(rest);
            }
        }
        return end;
    }

    /// The last set bit in (floor, before), or else something not above `floor`.
    int previous(int before, int floor) const {
        for (int from = before - 1; from > floor; from = (from & ~63) - 1) {
            if (const std::uint64_t rest = m_words[from >> 6] << (63 - (from & 63))) {
                return from - std::countl_zero(rest);
            }
        }
        return floor;
    }

    /// Visits the set bits in [from, end), in order. `visit` may clear the one that it is given.
    template <class Visit>
    void forEach(int from, int end, Visit visit, const BitSet* mask = nullptr) const {
        for (int bit = next(from, end, mask); bit < end; bit = next(bit + 1, end, mask)) {
            visit(bit);
        }
    }

    bool operator==(const BitSet&) const = default;

private:
    std::vector<std::uint64_t> m_words;
};

} // namespace statewick
