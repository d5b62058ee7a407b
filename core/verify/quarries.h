#pragma once

#include "core/verify/finding_writer.h"
#include "core/verify/hunt/hunter.h"
#include "core/verify/prover.h"

namespace statewick::search {

/// Tells the hunter what to look for, for each property that is open.
class Quarries {
public:
    Quarries(Prover& prover, Hunter& hunter, const FindingWriter& writer, std::function<void(Finding)> found)
        : m_prover(prover), m_definition(prover.skeleton.definition), m_hunter(hunter), m_writer(writer),
          m_found(std::move(found)) {}

    /// They refer to the prover's properties, and hold until it climbs again.
    std::vector<Hunter::Quarry> ofOpenProperties(bool includesWarnings);

private:
    Hunter::Quarry ofFault(bool isRunaway);
    Hunter::Quarry ofRefusal(int event, int rule);
    Hunter::Quarry ofCondition(Property& property);
    Hunter::Quarry ofDeadEnd(const Property& property);
    bool report(FindingWriter::Draft draft, const Play& play);

    Prover& m_prover;
    const Definition& m_definition;
    Hunter& m_hunter;
    const FindingWriter& m_writer;
    std::function<void(Finding)> m_found;
};

} // namespace statewick::search
