#pragma once

#include "core/base/result.h"
#include "core/chart/code_places.h"

namespace statewick::inline charts {

/// A piece of code that is to become a named guard, or if it is a block a named action.
struct Extraction {
    Place origin;
    std::string piece;
    CodeKind kind = CodeKind::Expression;

    DeclarationKind declarationKind() const {
        return kind == CodeKind::Block ? DeclarationKind::Action : DeclarationKind::Guard;
    }
};

/// Where `code` has the piece, whatever its spacing, as something whole that a name could stand for:
/// `a and b` is whole in `a and b or c`, and `b or c` is not.
std::vector<Span> findPiece(std::string_view code, CodeKind kind, const Extraction& extraction);

/// How often the piece is written outside its origin.
int countElsewhere(const ChartIndex& index, const Extraction& extraction);

/// Declares the piece under `name`, and writes the name for it in its origin, or everywhere.
Result<Chart> withExtracted(const ChartIndex& index, const Extraction& extraction, const std::string& name,
                            bool isEverywhere);

} // namespace statewick::inline charts
