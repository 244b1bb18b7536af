/* The table of interned strings. */
#include "support/names.h"

#include "support/bits.h"

/* A product's high bits are the well mixed ones, so they go to the bottom for the next round. */
static uint64_t stir(uint64_t hash, uint64_t word)
{
    return ((hash << 32 | hash >> 32) ^ word) * HASH_MULTIPLIER;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

/* Mangled names are long, so this takes them in two chains that the processor runs side by side. */
static uint32_t hash_text(Text text)
{
    const char *end = text.bytes + text.length;
    uint64_t hash = text.length;
    uint64_t other = 0;
    if (text.length < 8) {
        for (const char *next = text.bytes; next < end; next++)
            other = other << 8 | (uint8_t)*next;
    } else {
        const char *next = text.bytes;
        for (; end - next > 16; next += 16) {
            hash = stir(hash, read_eight(next));
            other = stir(other, read_eight(next + 8));
        }
        hash = mix(hash, read_eight(end - next > 8 ? next : end - 8));
        other ^= read_eight(end - 8);
    }
    return (uint32_t)mix(mix(hash, 0), other);
}

static inline NameBucket *find_bucket(const NameTable *table, Text text, uint32_t hash)
{
    const uint32_t mask = table->bucket_count - 1;
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
        NameBucket *bucket = &table->buckets[index];
        if (bucket->name == NO_NAME ||
            (bucket->hash == hash && text_equals(name_text(table, bucket->name), text)))
            return bucket;
    }
}

RARE static void grow(NameTable *table)
{
    const NameBucket *old = table->buckets;
    const uint32_t old_count = table->bucket_count;
    const uint32_t count = old_count ? 2 * old_count : 64;
    table->buckets = NEW_ARRAY(table->arena, NameBucket, count);
    table->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++) {
        uint32_t index = old[i].hash & (count - 1);
        while (old[i].name != NO_NAME && table->buckets[index].name != NO_NAME)
            index = (index + 1) & (count - 1);
        if (old[i].name != NO_NAME)
            table->buckets[index] = old[i];
    }
}

Name ehc_intern_lasting(NameTable *table, Text text)
{
    if (text.length == 0)
        return NO_NAME;
    if (2 * table->texts.count >= table->bucket_count)
        grow(table);
    const uint32_t hash = hash_text(text);
    NameBucket *bucket = find_bucket(table, text, hash);
    if (bucket->name == NO_NAME)
        *bucket = (NameBucket){hash, (Name)(1 + PUSH(table->arena, &table->texts, text))};
    return bucket->name;
}

Name ehc_intern(NameTable *table, Text text)
{
    RESERVE(table->arena, &table->texts, 1);
    const uint32_t count = table->texts.count;
    const Name name = ehc_intern_lasting(table, text);
    if (name > count) {
        char *copy =
            memcpy(NEW_UNSET(table->arena, char, text.length + 1), text.bytes, text.length);
        copy[text.length] = '\0';
        table->texts.items[count].bytes = copy;
    }
    return name;
}

Name ehc_find_name(const NameTable *table, Text text)
{
    return table->bucket_count ? find_bucket(table, text, hash_text(text))->name : NO_NAME;
}
