// usage: node photograph.js PAGE.html OUT.png [KEY...]
//
// Takes a picture of a page after pressing the keys.
"use strict";

const {Browser} = require("./browser.js");

async function photograph(page, picture, ...keys) {
    const browser = await Browser.start();
    try {
        await browser.open(page);
        await browser.press(...keys);
        await browser.photograph(picture);
    } finally {
        await browser.stop();
    }
}

photograph(...process.argv.slice(2));
