#pragma once

#include "core/files/replacing.h"
#include "core/runtime/link/link_protocol.h"

#include <string>
#include <vector>

namespace statewick::cli {

/// In order of precedence: a command that meets several returns the greatest.
enum class ExitStatus { Fine = 0, Findings = 1, Unusable = 2, NotProven = 3 };

struct CheckOptions {
    std::vector<std::string> files;
    bool strict = false;
    bool json = false;
};

struct RunOptions {
    std::string chart;
    std::string scenario = "-";
    std::string variant;
    bool printsEveryRow = false;
    int threads = 1;
    bool json = false;
};

struct TestOptions {
    std::vector<std::string> paths;
    std::string junit;
    Consent consent = Consent::None;
    int threads = 1;
    bool json = false;
};

struct BalanceOptions {
    std::string file;
    std::string csv;
    Consent consent = Consent::None;
    int threads = 1;
    bool json = false;
};

struct ShortenOptions {
    std::string chart;
    std::string scenario;
    std::string output;
    Consent consent = Consent::None;
    bool json = false;
};

struct ListenOptions {
    std::string folder = ".";
    std::uint16_t port = link_protocol::usualPort;
    bool isOpenToNetwork = false;
    std::string token;
    bool stopsAfterAGame = false;
    int mostRecordings = 100;
    bool json = false;
};

struct ExportOptions {
    std::vector<std::string> paths;
    bool check = false;
    std::string output;
    /// At most one of these is given.
    std::string format;
    std::string runtime;
    Consent consent = Consent::None;
    bool json = false;
};

struct ImportOptions {
    std::string file;
    std::string output;
    /// Empty to tell it by the content.
    std::string format;
    /// Empty for the first.
    std::string machine;
    bool skipsLayout = false;
    Consent consent = Consent::None;
    bool json = false;
};

struct StringsOptions {
    std::vector<std::string> paths;
    std::string output;
    Consent consent = Consent::None;
    bool json = false;
};

struct FormatOptions {
    std::vector<std::string> files;
    bool check = false;
    bool layout = false;
    bool json = false;
};

ExitStatus checkCommand(const CheckOptions& options);
ExitStatus runCommand(const RunOptions& options);
ExitStatus testCommand(const TestOptions& options);
ExitStatus balanceCommand(const BalanceOptions& options);
ExitStatus shortenCommand(const ShortenOptions& options);
ExitStatus listenCommand(const ListenOptions& options);
ExitStatus exportCommand(const ExportOptions& options);
ExitStatus importCommand(const ImportOptions& options);
ExitStatus stringsCommand(const StringsOptions& options);
ExitStatus formatCommand(const FormatOptions& options);

} // namespace statewick::cli
