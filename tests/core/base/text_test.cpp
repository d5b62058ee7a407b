#include "core/base/text.h"
#include "core/files/read_file.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace std::string_view_literals;

class TextTest : public QObject {
    Q_OBJECT

    static std::string outcomeOf(const Result<std::string>& text) {
        return text ? *text : text.error().toString();
    }

private slots:
    void aFileMayBeUtf8OrMarkedUtf16() {
        for (const std::string_view bytes :
             {"é\r\n😀\r"sv, "\xEF\xBB\xBFé\n😀\n"sv, "\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\0\xDE\n\0"sv,
              "\xFE\xFF\0\xE9\0\n\xD8\x3D\xDE\0\0\r"sv}) {
            QCOMPARE(outcomeOf(decodeText(bytes)), "é\n😀\n");
        }
    }

    void damagedUtf16IsRefusedWithItsPosition() {
        for (const std::string_view rest : {"\x3D"sv, "\x3D\xD8"sv, "\x3D\xD8x\0"sv, "\0\xDE"sv}) {
            const std::string bytes = std::string("\xFF\xFE\n\0x\0"sv).append(rest);
            QVERIFY(outcomeOf(decodeText(bytes)).starts_with(":2:2: error: this UTF-16 text is damaged"));
        }
    }

    void invalidUtf8IsRefusedWithItsPosition() {
        for (const char* rest : {"\x80", "\xC0\xAF", "\xC3", "\xE0\x80\xAF", "\xE2\x82", "\xED\xA0\x80",
                                 "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xFF"}) {
            const std::string bytes = std::string("\r\né") + rest;
            QVERIFY(outcomeOf(normalizeUtf8(bytes)).starts_with(":2:2: error: this is not UTF-8"));
        }
    }

    void otherEncodingsAreNamed() {
        VERIFY_CONTAINS(outcomeOf(decodeText("{\0}\0"sv)), "UTF-16 without a byte order mark");
        VERIFY_CONTAINS(outcomeOf(decodeText("\xFF\xFE\0\0{\0\0\0"sv)), "UTF-32");
        VERIFY_CONTAINS(outcomeOf(normalizeUtf8("\xFF\xFE{\0}\0"sv)), "reads only UTF-8");
    }
};

STATEWICK_SUITE(TextTest)
#include "text_test.moc"
