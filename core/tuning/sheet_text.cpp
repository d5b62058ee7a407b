#include "core/tuning/sheet_text.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/model/words.h"
#include "core/import/table/csv_rows.h"
#include "core/tuning/value_text.h"

#include <algorithm>

namespace statewick::inline tuning {
namespace {

using importing::withReplaced;

/// Stands for empty text, an empty list, or nobody.
constexpr std::string_view emptyValueCell = "(empty)";
constexpr std::string_view decimalDigits = "0123456789";

bool needsShield(std::string_view text) {
    // A quote is here since Excel gives a cell back without quoting it, unless it has a tab or a line break.
    constexpr std::string_view firstBytes = "=+-@'\"(.,$#0123456789";
    constexpr std::string_view firstSigns[] = {"＝", "＋", "－", "＠", "€", "£", "¥", "\uFEFF"};
    if (text.empty()) {
        return false;
    }
    const std::string lower = lowerCaseAscii(text.substr(0, 6));
    return firstBytes.find(text.front()) != std::string_view::npos || trimmed(text.substr(0, 1)).empty() ||
           lower == "true" || lower == "false" ||
           std::ranges::any_of(firstSigns, [text](std::string_view sign) { return text.starts_with(sign); });
}

/// Whether `mark` parts the digits as in 1,234,567.
bool isInThousands(const std::string& digits, char mark) {
    const std::vector<std::string> groups = split(digits, mark);
    const auto isGroup = [](const std::string& group) {
        return group.size() == 3 && group.find_first_not_of(decimalDigits) == std::string::npos;
    };
    const std::string& first = groups.front();
    return groups.size() > 1 && !first.empty() && first.size() <= 3 && first.front() != '0' &&
           std::all_of(groups.begin() + 1, groups.end(), isGroup);
}

/// Spells a spreadsheet's number as the chart language does. What is no number stays as it is.
Result<std::string> plainNumber(const std::string& shown, Type type, char decimalMark) {
    std::string text = shown;
    for (const char* space : {"\u00A0", "\u202F"}) {
        text = withReplaced(text, space, " ");
    }
    text = std::string(trimmed(withReplaced(text, "\u2212", "-")));
    const std::size_t begin = text.starts_with('-') ? 1 : 0;
    const std::size_t end = std::min(text.find_first_not_of("0123456789., ", begin), text.size());
    std::string whole = text.substr(begin, end - begin);
    const std::string unit = text.substr(end);
    std::string fraction;
    if (const std::size_t last = whole.find_last_of(".,"); last != std::string::npos) {
        const char mark = whole[last];
        const bool isAlone = whole.find(mark) == last;
        const bool mayGroup = mark != decimalMark && isInThousands(whole, mark);
        if (isAlone && mayGroup && (type == Type::Float || !unit.empty())) {
            return Error{phrase("the {} in {} may mark decimals or thousands; show the number without "
                                "thousands, or with a fourth decimal",
                                quote(std::string(1, mark)), quote(shown))};
        }
        if (isAlone && !mayGroup) {
            fraction = '.' + whole.substr(last + 1);
            whole.erase(last);
        }
    }
    for (const char mark : {',', '.', ' '}) {
        if (isInThousands(whole, mark)) {
            std::erase(whole, mark);
        }
    }
    if (whole.empty() || whole.find_first_not_of(decimalDigits) != std::string::npos) {
        return shown;
    }
    if (type == Type::Int && unit.empty() && fraction.find_first_not_of(".0") == std::string::npos) {
        fraction.clear();
    }
    return text.substr(0, begin) + whole + fraction + unit;
}

std::string withDecimalMark(std::string number, char decimalMark) {
    std::ranges::replace(number, '.', decimalMark);
    return number;
}

} // namespace

std::string writeSheet(const SheetCells& cells) {
    std::string text;
    for (const std::vector<std::string>& row : cells) {
        for (const std::string& cell : row) {
            text += &cell == &row.front() ? "" : "\t";
            if (cell.find_first_of("\t\r\n") == std::string::npos && !cell.starts_with('"')) {
                text += cell;
            } else {
                text.append("\"").append(withReplaced(cell, "\"", "\"\"")).append("\"");
            }
        }
        text += '\n';
    }
    return text;
}

Result<SheetCells> readSheet(std::string_view text) {
    const Result<std::string> normal = normalizeUtf8(text);
    if (!normal) {
        return Error{phrase("this is not text; copy cells of a spreadsheet")};
    }
    importing::CsvRows rows(*normal, '\t', importing::CsvRows::Cells::Exact);
    SheetCells cells;
    std::size_t width = 0;
    std::size_t height = 0;
    while (std::optional<std::vector<importing::CsvCell>> row = rows.next()) {
        std::vector<std::string>& texts = cells.emplace_back();
        for (importing::CsvCell& cell : *row) {
            height = trimmed(cell.text).empty() ? height : cells.size();
            texts.push_back(std::move(cell.text));
        }
        width = std::max(width, texts.size());
    }
    if (rows.error()) {
        return Error{phrase("in line {}, {}", rows.error()->position.line, rows.error()->message)};
    }
    constexpr std::size_t mostCells = 5'000'000;
    if (width * height > mostCells) {
        return Error{phrase("this has over 5 million cells; copy only those that hold values")};
    }
    cells.resize(height);
    for (std::vector<std::string>& row : cells) {
        row.resize(width);
    }
    return cells;
}

std::string shielded(const std::string& text) {
    return needsShield(text) ? '\'' + text : text;
}

std::string unshielded(const std::string& cell) {
    return cell.starts_with('\'') && needsShield(std::string_view(cell).substr(1)) ? cell.substr(1) : cell;
}

std::string sheetCellOf(const Json& value, char decimalMark) {
    std::string text = typedTextOf(value);
    if (text.empty()) {
        return std::string(emptyValueCell);
    }
    const bool isOneItem = !value.isArray() || value.items().size() == 1;
    const Json& first = value.isArray() ? value.items().front() : value;
    if (first.isNumber()) {
        text = withDecimalMark(std::move(text), decimalMark);
    }
    return isOneItem && (first.isNumber() || first.isBool()) ? text : shielded(text);
}

Result<std::string> typedTextOfCell(const std::string& cell, const ValueRules& rules, char decimalMark) {
    if (cell == emptyValueCell && (rules.isList || isStringOrAgent(rules.type))) {
        return std::string();
    }
    std::string text = unshielded(cell);
    if (isStringOrAgent(rules.type) && rules.enumName.empty()) {
        return text;
    }
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) {
        if (rules.type == Type::Bool) {
            line = lowerCaseAscii(line);
        } else if (isNumeric(rules.type)) {
            Result<std::string> number = plainNumber(line, rules.type, decimalMark);
            if (!number) {
                return number;
            }
            line = std::move(*number);
        } else if (std::ranges::count(rules.enumValues, line) == 0) {
            line = std::string(trimmed(line));
        }
    }
    return join(lines, "\n");
}

} // namespace statewick::inline tuning
