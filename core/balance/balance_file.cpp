#include "core/balance/balance_file.h"

#include "core/balance/balance_bounds.h"
#include "core/base/json_lines.h"
#include "core/chart/json_members.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"

#include <algorithm>

namespace statewick::inline balancing {
namespace {

constexpr std::string_view balanceKeyOrder[] = {"note",  "chart", "game",     "tasks", "runs",    "seed",
                                                "until", "limit", "variants", "sweep", "measures"};

class BalanceReader {
public:
    BalanceReader(BalanceFile& file, FirstError& complaint) : m_file(file), m_complaint(complaint) {}

    void read(const Json& root) {
        JsonFields fields(root, phraseForLater("a balance"), m_complaint);
        fields.require(balanceFormatKey);
        if (const int version = fields.integer(balanceFormatKey).value_or(1);
            version > balanceFormatVersion) {
            m_complaint.raise(*root.find(balanceFormatKey),
                              phrase("this balance has format version {}, which is newer than this program's "
                                     "{}; update Statewick",
                                     version, balanceFormatVersion));
        } else if (version < 1) {
            fields.refuse(balanceFormatKey, *root.find(balanceFormatKey), phrase("the format version, 1"));
        }
        fields.require("chart");
        for (const char* key : {"chart", "game", "note", "$schema"}) {
            fields.text(key);
        }
        m_file.runs = fields.integer("runs").value_or(m_file.runs);
        if (m_file.runs < 1 || m_file.runs > bounds::runs) {
            fields.refuse("runs", *root.find("runs"), phrase("a whole number from 1 to 10,000,000"));
        }
        m_file.seed = fields.integer("seed").value_or(0);
        if (m_file.seed < 0) {
            fields.refuse("seed", *root.find("seed"), phrase("a whole number, 0 or more"));
        }
        takeCode(fields, "until");
        takeCode(fields, "limit");
        for (const Json& variant : fields.list("variants")) {
            if (!variant.isString() && !variant.isNull()) {
                fields.refuse("variants", variant, phrase("names, and null for the chart itself"));
            }
        }
        readEntries(fields);
        std::ranges::move(fields.rest(), std::back_inserter(m_file.unknown));
    }

private:
    static void takeCode(JsonFields& fields, std::string_view key) {
        if (const Json* code = fields.take(key); code && (code->isArray() || code->isObject())) {
            fields.refuse(key, *code, phrase("an expression, in double quotes"));
        }
    }

    const Json::Object& entriesOf(JsonFields& fields, std::string_view key) {
        static const Json::Object none;
        const Json* object = fields.take(key);
        if (object && !object->isObject() && !object->isNull()) {
            fields.refuse(key, *object, phrase("an object, in curly brackets"));
        }
        if (object &&
            std::ssize(object->members()) > (key == "measures" ? bounds::measures : bounds::cases)) {
            m_complaint.raise(
                *object, key == "measures"
                             ? phrase("there are more than the limit of 100 measures; use fewer")
                             : phrase("{} has more than the limit of 1,000 names; use fewer", quote(key)));
            return none;
        }
        return object ? object->members() : none;
    }

    void readEntries(JsonFields& fields) {
        for (const Json::Member& task : entriesOf(fields, "tasks")) {
            JsonFields timing(task.value, phraseForLater("a task"), m_complaint);
            takeCode(timing, "takes");
            takeCode(timing, "fails");
            std::ranges::move(timing.rest(), std::back_inserter(m_file.unknown));
        }
        for (const Json::Member& sweep : entriesOf(fields, "sweep")) {
            if (sweep.value.items().empty()) {
                fields.refuse(sweep.key, sweep.value, phrase("a list of values, such as [2, 5, 8]"));
            }
        }
        for (const Json::Member& measure : entriesOf(fields, "measures")) {
            if (measure.value.isArray() || measure.value.isObject()) {
                fields.refuse(measure.key, measure.value, phrase("an expression, in double quotes"));
            }
        }
    }

    BalanceFile& m_file;
    FirstError& m_complaint;
};

Result<BalanceFile> balanceFrom(const Json& root, const std::string& path) {
    Result<BalanceFile> file = readBalance(writeBalance(root), path);
    return file ? std::move(file) : Error{file.error().message};
}

} // namespace

const Json& BalanceFile::operator[](std::string_view key) const {
    return memberOrNull(json, key);
}

std::string BalanceFile::pathOf(std::string_view key) const {
    const std::string& written = (*this)[key].text();
    return written.empty() ? written : pathBeside(path, written);
}

bool isBalanceFile(const std::string& path) {
    return isJsonFileOfKind(path, ".balance.json", balanceFormatKey);
}

Result<BalanceFile> readBalance(std::string text, const std::string& path) {
    return readJsonFile<BalanceFile, BalanceReader>(std::move(text), path);
}

Result<BalanceFile> readBalanceFile(const std::string& path) {
    Result<std::string> text = readTextFile(path);
    return text ? readBalance(std::move(*text), path) : text.error();
}

std::string codeOf(const Json& value) {
    return value.isBool() ? toText(value) : value.text();
}

std::string writeBalance(const Json& root) {
    JsonLines lines;
    for (const Json::Member& member : root.members()) {
        if (member.value.members().empty()) {
            lines.member(member.key, member.value);
        } else {
            lines.openObject(member.key);
            lines.members(member.value.members());
            lines.close();
        }
    }
    return lines.finish();
}

BalanceFile newBalance(const std::string& subject) {
    return *balanceFrom(
        Json::Object{{std::string(balanceFormatKey), balanceFormatVersion}, {"chart", subject}}, {});
}

Result<BalanceFile> withBalancePath(const BalanceFile& file, const std::string& path) {
    Json root = file.json;
    for (const char* key : {"chart", "game"}) {
        if (const std::string& written = file[key].text(); !written.empty()) {
            root = withMemberInOrder(root, key,
                                     file.path.empty() ? pathSeenFrom(path, written)
                                                       : relocatedPath(written, file.path, path));
        }
    }
    return balanceFrom(root, path);
}

Result<BalanceFile> withBalanceKey(const BalanceFile& file, std::string_view key, std::optional<Json> value) {
    return balanceFrom(withMemberInOrder(file.json, key, std::move(value), balanceKeyOrder), file.path);
}

Result<BalanceFile> withBalanceEntry(const BalanceFile& file, std::string_view key, std::string_view name,
                                     std::optional<Json> value) {
    Json entries = withMemberInOrder(file[key], name, std::move(value));
    return withBalanceKey(file, key,
                          entries.members().empty() ? std::nullopt : std::optional(std::move(entries)));
}

Result<BalanceFile> withBalanceLink(const BalanceFile& file, std::string_view key,
                                    const std::string& target) {
    return withBalanceKey(file, key, file.path.empty() ? target : pathSeenFrom(file.path, target));
}

Result<BalanceFile> withMeasureRenamed(const BalanceFile& file, std::size_t position,
                                       const std::string& name) {
    Json::Object measures = file["measures"].members();
    if (name.empty() || name == "time" || (file["measures"].find(name) && measures[position].key != name)) {
        return Error{name.empty()
                         ? phrase("a measure needs a name; give it one")
                         : phrase("another measure is called {} too; choose another name", quote(name))};
    }
    measures[position].key = name;
    return withBalanceKey(file, "measures", std::move(measures));
}

} // namespace statewick::inline balancing
