/* The table of interned strings. */
#include "support/names.h"

#include "support/bits.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

/* Mangled names are long, so this takes eight bytes a step. */
static uint32_t hash_text(Text text)
{
    uint64_t hash = text.length;
    uint64_t word = 0;
    if (text.length < sizeof word) {
        for (size_t i = 0; i < text.length; i++)
            word = word << 8 | (uint8_t)text.bytes[i];
    } else {
        for (size_t i = 0; i + sizeof word < text.length; i += sizeof word) {
            memcpy(&word, text.bytes + i, sizeof word);
            hash = mix(hash, word);
        }
        memcpy(&word, text.bytes + text.length - sizeof word, sizeof word);
    }
    return (uint32_t)mix(mix(hash, word), 0);
}

static NameBucket *find_bucket(const NameTable *table, Text text, uint32_t hash)
{
    const uint32_t mask = table->bucket_count - 1;
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
        NameBucket *bucket = &table->buckets[index];
        if (bucket->name == NO_NAME ||
            (bucket->hash == hash && text_equals(name_text(table, bucket->name), text)))
            return bucket;
    }
}

static void grow(NameTable *table)
{
    const NameBucket *old = table->buckets;
    const uint32_t old_count = table->bucket_count;
    const uint32_t count = old_count ? 2 * old_count : 64;
    table->buckets = NEW_ARRAY(table->arena, NameBucket, count);
    table->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++)
        if (old[i].name != NO_NAME)
            *find_bucket(table, name_text(table, old[i].name), old[i].hash) = old[i];
}

Name ehc_intern(NameTable *table, Text text)
{
    if (text.length == 0)
        return NO_NAME;
    if (2 * table->texts.count >= table->bucket_count)
        grow(table);
    const uint32_t hash = hash_text(text);
    NameBucket *bucket = find_bucket(table, text, hash);
    if (bucket->name == NO_NAME) {
        char *copy = NEW_ARRAY(table->arena, char, text.length + 1);
        memcpy(copy, text.bytes, text.length);
        PUSH(table->arena, &table->texts, (Text){copy, text.length});
        *bucket = (NameBucket){hash, (Name)table->texts.count};
    }
    return bucket->name;
}

Name ehc_find_name(const NameTable *table, Text text)
{
    return table->bucket_count ? find_bucket(table, text, hash_text(text))->name : NO_NAME;
}
