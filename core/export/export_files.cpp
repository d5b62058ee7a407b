#include "core/export/export_files.h"

#include "core/base/json_parser.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/export_record.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "core/runtime/definition/engine_json.h"

namespace statewick::inline exports {
namespace {

/// Where there is no record, engine JSON still has its chart's id.
std::optional<ExportRecord> recordInsideExport(const std::string& path) {
    constexpr std::size_t openingBytes = 256;
    if (peekFile(path, openingBytes).find(engineFormatKey) == std::string::npos) {
        return std::nullopt;
    }
    const Result<std::string> text = readTextFile(path, bounds::exportBytes);
    const Result<ParsedJson> json = text ? parseJson(*text) : text.error();
    const Json* id = json ? json->root.find("id") : nullptr;
    const Json* name = json ? json->root.find("name") : nullptr;
    return id && name ? std::optional(ExportRecord{{}, id->text(), name->text()}) : std::nullopt;
}

/// Empty if `last` is of the same chart as `next`, perhaps before it was moved.
std::string otherOwnerIn(const ExportRecord& last, const ExportRecord& next) {
    std::error_code ignored;
    const bool isStillThere = std::filesystem::exists(toPath(last.chartPath), ignored);
    if (isStillThere ? last.chartPath == next.chartPath : last.chartId == next.chartId) {
        return {};
    }
    const auto describe = [](const ExportRecord& record) {
        return record.chartPath.empty()
                   ? phrase("the chart {} with the id {}", quote(record.chartName), quote(record.chartId))
                   : record.chartPath;
    };
    return phrase("this is the export of {}, and that of {} would replace it", describe(last),
                  describe(next));
}

std::string copyPathFor(const std::string& folder, const std::string& name) {
    return fromPath(toPath(canonicalPath(folder.empty() ? "." : folder)) / exportRecordFolder / "replaced" /
                    toPath(name));
}

std::string warningAbout(const std::vector<std::string>& copies) {
    if (copies.size() > 1) {
        return phrase("{} replaced files may hold someone's work, so each is kept, such as {}", copies.size(),
                      copies.front());
    }
    return copies.empty()
               ? std::string()
               : phrase("a replaced file may hold someone's work, so it is kept as {}", copies.front());
}

class ExportWriter {
public:
    ExportWriter(const Definition& definition, const ExportPlace& place)
        : m_place(place), m_chart{place.sources.front().empty() ? "" : canonicalPath(place.sources.front()),
                                  definition.id, definition.name} {}

    void add(ExportedFile file) {
        if (file.isRetired) {
            return m_retired.push_back(std::move(file.name));
        }
        const bool isOfRuntime = !file.runtime.empty();
        OutputFile output{.path = inFolder(toPath(file.name)),
                          .bytes = std::move(file.bytes),
                          .mark = std::move(file.mark),
                          .consent = m_place.consent,
                          .inputs = m_place.sources,
                          .followsLinks = m_place.isNamedByUser};
        std::error_code ignored;
        const std::filesystem::file_status status = std::filesystem::status(toPath(output.path), ignored);
        if (exists(status) && !is_regular_file(status)) {
            // A pipe or a device keeps nothing to make a record of.
            return m_outputs.push_back(std::move(output));
        }
        // A record lies beside the file itself, and not beside a link to it such as /dev/stdout.
        const std::filesystem::path real = toPath(canonicalPath(output.path));
        const std::string name = m_place.isNamedByUser ? fromPath(real.filename()) : file.name;
        const std::string folder = m_place.isNamedByUser ? fromPath(real.parent_path()) : m_place.folder;
        const std::string recordPath =
            exportRecordPath(folder, isOfRuntime ? file.runtime + "-runtime" : name);
        const auto [entry, isNew] = m_records.try_emplace(recordPath);
        Records& records = entry->second;
        if (isNew) {
            records = {readExportRecord(recordPath), isOfRuntime ? ExportRecord() : m_chart};
        }
        const Result<std::string> text = decodeText(output.bytes);
        records.next.fingerprints[name] = fingerprintOf(text ? *text : output.bytes);

        output.copyPath = copyPathFor(folder, name);
        output.lastFingerprint = records.last ? records.last->fingerprints[name] : "";
        // Without a record of this very chart, an earlier export cannot be told from an edit or a namesake's.
        output.needsCopy =
            output.lastFingerprint.empty() || records.last->chartPath != records.next.chartPath;
        if (!isOfRuntime) {
            const auto last = records.last ? records.last : recordInsideExport(output.path);
            output.otherOwner = last ? otherOwnerIn(*last, m_chart) : "";
        }
        if (!output.otherOwner.empty() && output.consent == Consent::None) {
            // The file stays the other chart's, even if this one would write the same.
            m_records.erase(entry);
        }
        m_outputs.push_back(std::move(output));
    }

    std::vector<Refusal> refusals() const {
        std::vector<Refusal> found;
        for (const OutputFile& output : m_outputs) {
            if (output.bytes.size() > bounds::exportBytes) {
                found.push_back(
                    {Error{phrase("the export would be larger than the limit of 256 MiB; split the chart up")}
                         .in(output.path)});
            } else if (std::optional<Refusal> refusal = refuseToWrite(output)) {
                found.push_back(std::move(*refusal));
            }
        }
        return found;
    }

    Result<std::string, std::vector<Refusal>> write(bool makesFolders) const {
        std::vector<std::string> copies;
        for (const OutputFile& output : m_outputs) {
            if (const std::optional<Error> failure =
                    makesFolders ? makeFolderFor(output.path) : std::nullopt) {
                return std::vector{Refusal{*failure}};
            }
            const Result<std::string, Refusal> copy = writeOutput(output);
            if (!copy) {
                return std::vector{copy.error()};
            }
            if (!copy->empty()) {
                copies.push_back(*copy);
            }
        }
        for (const std::string& name : m_retired) {
            const Result<std::string> copy =
                moveAside(inFolder(toPath(name)), copyPathFor(m_place.folder, name));
            if (!copy) {
                return std::vector{Refusal{copy.error()}};
            }
            copies.push_back(*copy);
        }
        std::string warning = warningAbout(copies);
        // The game has its files, so a record that cannot be written is no failure.
        for (const auto& [path, records] : m_records) {
            if (const std::optional<Error> failure = writeExportRecord(path, records.next);
                failure && warning.empty()) {
                warning = phrase("the export is written, but not its record {}: {}", path, failure->message);
            }
        }
        return warning;
    }

private:
    struct Records {
        std::optional<ExportRecord> last;
        ExportRecord next;
    };

    std::string inFolder(const std::filesystem::path& name) const {
        return fromPath(toPath(m_place.folder) / name);
    }

    const ExportPlace& m_place;
    ExportRecord m_chart;
    std::vector<OutputFile> m_outputs;
    std::vector<std::string> m_retired;
    /// By their paths.
    std::map<std::string, Records> m_records;
};

} // namespace

Result<std::string, std::vector<Refusal>>
writeExportedFiles(const Definition& definition, std::vector<ExportedFile> files, const ExportPlace& place) {
    const bool makesFolders = files.size() > 1;
    ExportWriter writer(definition, place);
    for (ExportedFile& file : files) {
        writer.add(std::move(file));
    }
    if (std::vector<Refusal> refusals = writer.refusals(); !refusals.empty()) {
        return refusals;
    }
    return writer.write(makesFolders);
}

} // namespace statewick::inline exports
