#pragma once

#include "core/runtime/machine/program.h"
#include "core/search/needs.h"

namespace statewick::search {

/// The values that are tried for one input.
struct Sample {
    std::vector<Value> values;
    /// Whether to add the strings or agents that the machine holds, and one that it does not. Names only
    /// differ in what they equal, so those stand for all.
    bool addsNames = false;
    /// What to bound, unless every other value is known to behave as one of these.
    std::string doubt = {};
};

/// An event that the game may send.
struct Offer {
    std::string name;
    /// -1 if it is not declared.
    int event = -1;
    std::vector<Sample> params = {};
    std::string doubt = {};
};

/// What is tried for every input of a chart.
class Samples {
public:
    Samples(const Program& program, const Needs& needs, const Value& self);

    const std::vector<Offer>& offers() const { return m_offers; }
    /// It has no values if the answer does not matter.
    const Sample& answersTo(int query) const { return m_answers[query]; }
    /// Good until the next call.
    const Sample& drawsBetween(std::int32_t low, std::int32_t high);
    /// For a chart without `tickEvery`.
    const Sample& tickLengths() const { return m_tickLengths; }

private:
    Sample sampleOf(const Definition::Field& field, const Need& need, const std::string& subject) const;
    void offerUndeclared(const Program& program);

    const Needs& m_needs;
    Value m_self;
    std::vector<Offer> m_offers;
    std::vector<Sample> m_answers;
    std::map<std::pair<std::int32_t, std::int32_t>, Sample> m_draws;
    Sample m_tickLengths;
};

} // namespace statewick::search
