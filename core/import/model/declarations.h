#pragma once

#include "core/import/code/code_writer.h"

namespace statewick::importing {

/// Gives each event the params that code reads from it.
class ParamReaders {
public:
    /// Records the params that some code reads. `patterns` are the events that it runs for; none means any.
    void note(const std::vector<std::string>& params, const std::vector<std::string>& patterns);
    void declareIn(EventParams& events);

private:
    /// For each pattern, the params that are read.
    EventParams m_read;
};

/// Adds the variables, constants, game calls and events to the chart. A variable that it cannot hold is a
/// loss of the machine.
void declareSymbols(Chart& chart, ForeignMachine& machine, Symbols& symbols, const EventParams& events);

} // namespace statewick::importing
