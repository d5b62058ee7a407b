#include "core/compare/record_words.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/compilation.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

constexpr std::pair<std::string_view, const char*> cellTitles[] = {
    {"name", phraseForLater("the name")},
    {"kind", phraseForLater("the kind")},
    {"initial", phraseForLater("the start")},
    {"default", phraseForLater("the default")},
    {"outcome", phraseForLater("the outcome")},
    {"chart", phraseForLater("the included chart")},
    {"entry", phraseForLater("the entry action")},
    {"exit", phraseForLater("the exit action")},
    {"tick", phraseForLater("the tick action")},
    {"task", phraseForLater("the task")},
    {"leaveIf", phraseForLater("'May be left only if'")},
    {"rests", phraseForLater("'May stay for ever'")},
    {"note", phraseForLater("the note")},
    {"data", phraseForLater("the data")},
    {"from", phraseForLater("the source")},
    {"except", phraseForLater("the exceptions")},
    {"to", phraseForLater("the target")},
    {"on", phraseForLater("the event")},
    {"after", phraseForLater("the delay")},
    {"if", phraseForLater("the guard")},
    {"do", phraseForLater("the action")},
    {"is", phraseForLater("the condition")},
    {"cooldown", phraseForLater("the cooldown")},
    {"weight", phraseForLater("the weight")},
    {"cost", phraseForLater("the cost")},
    {"first", phraseForLater("'Interrupt'")},
    {"push", phraseForLater("'Remember the way back'")},
    {"pop", phraseForLater("'Go back'")},
    {"type", phraseForLater("the type")},
    {"returns", phraseForLater("the answer's type")},
    {"value", phraseForLater("the value")},
    {"min", phraseForLater("the least value")},
    {"max", phraseForLater("the greatest value")},
    {"params", phraseForLater("the params")},
    {"claim", phraseForLater("the claim")},
    {"uses", phraseForLater("the modules")},
    {"tickEvery", phraseForLater("the time between ticks")},
    {"pacing", phraseForLater("the pacing")},
    {"export", phraseForLater("the export target")}};

std::string plainTextOf(const Json& value, std::string_view separator) {
    if (value.isString()) {
        return value.text();
    }
    if (value.items().empty() || !std::ranges::all_of(value.items(), &Json::isString)) {
        return toText(value, JsonSpacing::Spaced);
    }
    std::vector<std::string> texts;
    std::ranges::transform(value.items(), std::back_inserter(texts), &Json::text);
    return join(texts, separator);
}

/// By position, since the cell of a variant's value is named after a constant, which may have been renamed.
const Cell* writtenCell(const Alignment& alignment, std::size_t version, int row, const std::string& cell) {
    const Record* record = alignment.record(version, row);
    const Cell* found = record ? record->cell(cell) : nullptr;
    return found ? &alignment.written(version, row)
                        ->cells[static_cast<std::size_t>(found - record->cells.data())]
                 : nullptr;
}

const Cell* latestCell(const Alignment& alignment, int row, const std::string& cell) {
    const Cell* found = nullptr;
    for (std::size_t version = alignment.versionCount(); !found && version-- > 0;) {
        found = writtenCell(alignment, version, row, cell);
    }
    return found;
}

/// Whether it is one value of a `with` or of a variant.
bool isOneOfSeveral(const Cell& cell) {
    return cell.name.starts_with(cell.keys.front().key + '.');
}

} // namespace

std::string_view nounOfRecord(const Record& record) {
    constexpr std::string_view nouns[] = {"chart", "state", "transition", "", "rule", "note", "variant"};
    if (record.place.param) {
        return record.list == "values" ? "value" : "param";
    }
    const Element& element = record.place.element;
    return record.is(Element::Kind::Declaration) ? nounFor(element.declarationKind)
                                                 : nouns[static_cast<int>(element.kind)];
}

std::string titleOfRow(const Alignment& alignment, std::size_t version, int row) {
    return titleOfRecord(alignment.version(version).index, *alignment.written(version, row));
}

std::string titleOfRecord(const ChartIndex& index, const Record& record) {
    const Element& element = record.place.element;
    if (record.place.param) {
        const std::string owner = describeElement(index.chart(), element);
        return record.list == "values" ? phrase("the value {} of the {}", record.text("name"), owner)
                                       : phrase("the param {} of the {}", record.text("name"), owner);
    }
    if (record.is(Element::Kind::State)) {
        return phrase("the state {}", index.tree().path(index.indexOf(element.id)));
    }
    if (record.is(Element::Kind::Note)) {
        return phrase("the note {}", quote(record.text("note")));
    }
    if (const Cell* claim = record.is(Element::Kind::Rule) ? record.cell("claim") : nullptr) {
        return phrase("the rule {}", quote(claim->keys.front().key + ' ' + claim->keys.front().value.text()));
    }
    return phrase("the {}", record.is(Element::Kind::Transition)
                                ? describeWritten(*index.findTransition(element.id))
                                : describeElement(index.chart(), element));
}

std::string titleOfCell(const Cell& cell) {
    if (isOneOfSeveral(cell)) {
        return phrase("the value for {}", cell.keys.front().value.members().front().key);
    }
    const auto* found =
        std::ranges::find(cellTitles, cell.name, &std::pair<std::string_view, const char*>::first);
    return found == std::end(cellTitles) ? quote(cell.name) : phraseOf(found->second);
}

std::string textOfCell(const Cell& cell) {
    const Json::Member& member = cell.keys.front();
    if (isOneOfSeveral(cell)) {
        return plainTextOf(member.value.members().front().value, ", ");
    }
    const bool isBlock =
        cell.name == "entry" || cell.name == "exit" || cell.name == "tick" || cell.name == "do";
    const std::string text = plainTextOf(member.value, isBlock ? "; " : ", ");
    return member.key == cell.name ? text : member.key + ' ' + text;
}

std::string keyOfCell(const Alignment& alignment, int row, const std::string& cell) {
    const Cell* found = latestCell(alignment, row, cell);
    return !found ? cell : isOneOfSeveral(*found) ? found->name : found->keys.front().key;
}

std::string titleOfCell(const Alignment& alignment, int row, const std::string& cell) {
    return titleOfCell(*latestCell(alignment, row, cell));
}

std::string textOfCell(const Alignment& alignment, std::size_t version, int row, const std::string& cell) {
    const Cell* found = writtenCell(alignment, version, row, cell);
    return found ? textOfCell(*found) : std::string();
}

std::string titleOfParent(const Alignment& alignment, std::size_t version, int row) {
    const ChartIndex& index = alignment.version(version).index;
    const StateIndex parent = index.tree().parent(index.indexOf(alignment.written(version, row)->identity));
    return parent == rootState ? phrase("the top level") : index.tree().path(parent);
}

} // namespace statewick::inline comparing
