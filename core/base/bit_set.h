#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

namespace statewick {

/// A fixed number of bits that can be walked in either direction.
class BitSet {
public:
    /// Adjacent bits that lie in one word, so that one operation sets or clears them all.
    struct Run {
        std::size_t word = 0;
        std::uint64_t bits = 0;
    };

    /// The bits in [from, end), which is not empty, if they lie in one word.
    static std::optional<Run> runOf(int from, int end) {
        if (from >> 6 != (end - 1) >> 6) {
            return std::nullopt;
        }
        return Run{static_cast<std::size_t>(from >> 6), (allBits >> (64 - (end - from))) << (from & 63)};
    }

    explicit BitSet(int size = 0) { allocate(static_cast<std::size_t>(size) / 64 + 1); }
    BitSet(const BitSet& other) { *this = other; }
    BitSet(BitSet&& other) noexcept { *this = std::move(other); }
    ~BitSet() { release(); }

    BitSet& operator=(const BitSet& other) {
        if (this != &other) {
            if (wordCount() != other.wordCount()) {
                allocate(other.wordCount());
            }
            std::copy_n(other.m_words, wordCount(), m_words);
        }
        return *this;
    }

    BitSet& operator=(BitSet&& other) noexcept {
        if (this != &other) {
            release();
            m_onlyWordOrCount = other.m_onlyWordOrCount;
            if (!other.isInline()) {
                m_words = std::exchange(other.m_words, &other.m_onlyWordOrCount);
            }
        }
        return *this;
    }

    bool test(int bit) const { return ((m_words[bit >> 6] >> (bit & 63)) & 1) != 0; }
    void set(int bit) { m_words[bit >> 6] |= std::uint64_t{1} << (bit & 63); }
    void reset(int bit) { m_words[bit >> 6] &= ~(std::uint64_t{1} << (bit & 63)); }
    void set(Run run) { m_words[run.word] |= run.bits; }
    void reset(Run run) { m_words[run.word] &= ~run.bits; }

    /// The first set bit in [from, end), or else something not below `end`. With `mask`, set in both.
    int next(int from, int end, const BitSet* mask = nullptr) const {
        for (; from < end; from = (from | 63) + 1) {
            if (const std::uint64_t rest = bitsFrom(from, mask)) {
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
        for (; from < end; from = (from | 63) + 1) {
            for (std::uint64_t rest = bitsFrom(from, mask); rest != 0; rest &= rest - 1) {
                const int bit = from + std::countr_zero(rest);
                if (bit >= end) {
                    return;
                }
                visit(bit);
            }
        }
    }

    /// Visits the bits that are set both here and in `mask`, in order. `mask` must not be the longer.
    template <class Visit>
    void forEachIn(const BitSet& mask, Visit visit) const {
        const std::size_t count = mask.wordCount();
        std::size_t word = 0;
        do {
            for (std::uint64_t rest = m_words[word] & mask.m_words[word]; rest != 0; rest &= rest - 1) {
                visit(static_cast<int>(word * 64) + std::countr_zero(rest));
            }
        } while (++word < count);
    }

    bool operator==(const BitSet& other) const {
        return std::equal(m_words, m_words + wordCount(), other.m_words, other.m_words + other.wordCount());
    }

private:
    static constexpr std::uint64_t allBits = ~std::uint64_t{0};

    /// The rest of the word that holds `from`, with that bit lowest.
    std::uint64_t bitsFrom(int from, const BitSet* mask) const {
        const std::uint64_t wanted = mask ? mask->m_words[from >> 6] : allBits;
        return (m_words[from >> 6] & wanted) >> (from & 63);
    }

    bool isInline() const { return m_words == &m_onlyWordOrCount; }
    std::size_t wordCount() const { return isInline() ? 1 : m_onlyWordOrCount; }

    void allocate(std::size_t count) {
        release();
        if (count > 1) {
            m_words = new std::uint64_t[count]();
        }
        m_onlyWordOrCount = count > 1 ? count : 0;
    }

    void release() {
        if (!isInline()) {
            delete[] std::exchange(m_words, &m_onlyWordOrCount);
        }
    }

    /// Most charts fit in one word, which then needs no block of the heap for each machine.
    std::uint64_t m_onlyWordOrCount = 0;
    std::uint64_t* m_words = &m_onlyWordOrCount;
};

} // namespace statewick
