#pragma once

#include "tests/foreign/bout.h"

namespace statewick::test {

/// Whether Qt SCXML was there when the tests were built.
bool hasQtScxml();

/// The lines that QScxmlStateMachine gives for a bout's steps, on a clock that only they move.
Json::Array playInQt(const std::string& scxml, const Bout& bout);

} // namespace statewick::test
